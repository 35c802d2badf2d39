package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.text.TextBodies;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Occurrence;
import io.broadhead.expr.catalog.NestedKeys;
import io.broadhead.expr.catalog.StructFunctions;
import io.broadhead.expr.typed.Term;

/// The body of each function that the catalog declares as `OnVectors`.
public final class VectorBodies {
    private VectorBodies() {}

    /// A new body, for one worker.
    public static VectorBody of(Term.Apply call, MemoryBudget memory) {
        DataType first = call.arguments().getFirst().type().decoded();
        return switch (call.function().name()) {
            case NestedKeys.ENCODE -> new KeyEncoder(first);
            case NestedKeys.DECODE -> new KeyDecoder();
            case "make_struct", "iso_calendar", "year_month_day" -> StructBodies::make;
            case "struct_field" -> StructBodies.field(StructFunctions.position(call));
            case "struct_with_fields" -> StructBodies::withFields;
            case "union_variant" -> StructBodies.field(0);
            case "struct_rename_fields", "list_to_list", "map_entries" -> VectorBodies::unchanged;
            case "map_keys" -> MapBodies::keys;
            case "map_values" -> MapBodies::values;
            case "map_contains_key" -> new MapBodies((DataType.MapOf) first, memory).containsKey();
            case "map_lookup" ->
                new MapBodies((DataType.MapOf) first, memory)
                        .lookup(ListBodies.options(call).choice("occurrence", Occurrence.class));
            case "make_map" -> new MapBodies((DataType.MapOf) call.type(), memory).make();
            case "map_from_entries" -> new MapBodies((DataType.MapOf) call.type(), memory).fromEntries();
            case "date_ranges", "datetime_ranges", "time_ranges" -> new TimeRange(call, memory);
            case "int_ranges" -> new IntegerRanges(memory);
            case "concat_list" ->
                new ListConcat(call.arguments().stream().map(Term::type).toList(), call.type());
            case "repeat_by" -> {
                Picks picks = new Picks(first, memory);
                yield picks.in(new ListPositions(picks).repeatBy(call.type()));
            }
            default -> ListBodies.of(call, memory) instanceof VectorBody body ? body : TextBodies.of(call);
        };
    }

    /// For a function that changes only the type.
    private static void unchanged(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        out.gather(arguments[0], Vec.firstRows(count), count);
    }
}
