package io.broadhead.engine.nested;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.OnVectors;
import io.broadhead.expr.catalog.StructFunctions;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// The functions that only put stored buffers together anew, such as taking a struct's field. On whole columns they
/// cost nothing for each row.
public final class Rewraps {
    private Rewraps() {}

    /// A term's column, if it is one of the table's or is made of them by such functions alone.
    public static Optional<Column> find(Table input, Term term) {
        return switch (term) {
            case Term.Column column -> Optional.of(input.column(column.name()));
            case Term.Apply call when call.function().body() instanceof OnVectors -> find(input, call);
            default -> Optional.empty();
        };
    }

    private static Optional<Column> find(Table input, Term.Apply call) {
        return switch (call.function().name()) {
            case "struct_field" -> map(input, call, chunk -> chunk.field(StructFunctions.position(call)));
            case "map_keys" ->
                map(input, call, chunk -> chunk.withElements(chunk.elements().field(MapBodies.KEYS)));
            case "map_values" ->
                map(input, call, chunk -> chunk.withElements(chunk.elements().field(MapBodies.VALUES)));
            case "struct_rename_fields", "list_to_list", "map_entries" -> map(input, call, chunk -> chunk);
            case "make_struct" -> struct(input, call);
            default -> Optional.empty();
        };
    }

    private static Optional<Column> map(Table input, Term.Apply call, UnaryOperator<Chunk> rewrap) {
        return find(input, call.arguments().getFirst())
                .map(column -> new Column(
                        call.type(), column.chunks().stream().map(rewrap).toList()));
    }

    private static Optional<Column> struct(Table input, Term.Apply call) {
        List<Column> fields = call.arguments().stream()
                .flatMap(field -> find(input, field).stream())
                .toList();
        return fields.size() == call.arguments().size() && call.type() instanceof DataType.StructOf(Schema schema)
                ? Optional.of(NestedColumns.structs(new Table(schema, fields, input.rows())))
                : Optional.empty();
    }
}
