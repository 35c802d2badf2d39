package io.broadhead.engine.nested;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.catalog.OnVectors;
import io.broadhead.expr.catalog.StructFunctions;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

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
            case "make_struct" -> all(input, call.arguments()).map(fields -> struct(call, fields, input.rows()));
            case "struct_with_fields" ->
                all(input, call.arguments().subList(0, call.arguments().size() / 2 + 1))
                        .filter(given -> given.getFirst().nullCount() == 0)
                        .map(given -> struct(call, withFields(call, given), input.rows()));
            default -> Optional.empty();
        };
    }

    private static Optional<Column> map(Table input, Term.Apply call, UnaryOperator<Chunk> rewrap) {
        return find(input, call.arguments().getFirst())
                .map(column -> new Column(
                        call.type(), column.chunks().stream().map(rewrap).toList()));
    }

    private static Optional<List<Column>> all(Table input, List<Term> terms) {
        return Optional.of(terms.stream()
                        .flatMap(term -> find(input, term).stream())
                        .toList())
                .filter(columns -> columns.size() == terms.size());
    }

    /// `given` has the struct and the new values, whose positions are the call's last arguments.
    private static List<Column> withFields(Term.Apply call, List<Column> given) {
        List<DataType> types = Layout.children(call.type());
        List<Long> positions = call.arguments().stream()
                .skip(given.size())
                .map(position -> ((Term.Constant) position).value().asLong())
                .toList();
        return IntStream.range(0, types.size())
                .mapToObj(field -> positions.contains((long) field)
                        ? given.get(1 + positions.indexOf((long) field))
                        : new Column(
                                types.get(field),
                                given.getFirst().chunks().stream()
                                        .map(chunk -> chunk.field(field))
                                        .toList()))
                .toList();
    }

    private static Column struct(Term.Apply call, List<Column> fields, long rows) {
        return NestedColumns.structs(
                new Table(StructFunctions.fields(call.type()).orElseThrow(), fields, rows));
    }
}
