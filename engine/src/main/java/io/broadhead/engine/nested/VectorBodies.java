package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.text.TextBodies;
import io.broadhead.expr.DataType;
import io.broadhead.expr.catalog.NestedKeys;
import io.broadhead.expr.catalog.StructFunctions;
import io.broadhead.expr.typed.Term;

/// The body of each function that the catalog declares as `OnVectors`.
public final class VectorBodies {
    private VectorBodies() {}

    /// A new body, for one worker.
    public static VectorBody of(Term.Apply call, MemoryBudget memory) {
        DataType first = call.arguments().getFirst().type().decoded();
        DataType element = first instanceof DataType.ListOf(DataType type) ? type : first;
        return switch (call.function().name()) {
            case NestedKeys.ENCODE -> new KeyEncoder(first);
            case NestedKeys.DECODE -> new KeyDecoder();
            case "make_struct", "iso_calendar", "year_month_day" -> VectorBodies::makeStruct;
            case "struct_field" -> field(StructFunctions.position(call));
            case "list_len" -> ListSpans::length;
            case "list_sublist" -> ListSpans::sublist;
            case "list_get" -> new ElementPicker(element).asBody(true);
            case "list_element" -> new ElementPicker(element).asBody(false);
            case "list_contains" -> new ListContains(element);
            case "list_sum" -> new ListTotals(element, false);
            case "list_mean" -> new ListTotals(element, true);
            case "list_min" -> new ListExtreme(first, false);
            case "list_max" -> new ListExtreme(first, true);
            case "list_sort" -> ListArrangement.sorted(first, flag(call, 1), flag(call, 2));
            case "list_unique" -> ListArrangement.unique(first);
            case "list_reverse" -> ListArrangement.reversed(first);
            case "list_join" -> new ListJoin(flag(call, 2));
            case "date_ranges", "datetime_ranges", "time_ranges" -> new TimeRange(call, memory);
            case "concat_list" -> new ListConcat(call.type());
            default -> TextBodies.of(call);
        };
    }

    private static boolean flag(Term.Apply call, int argument) {
        return ((Term.Constant) call.arguments().get(argument)).value().asBoolean();
    }

    private static void makeStruct(Vec[] fields, int count, Vec out, VectorBody.Failures failures) {
        for (int i = 0; i < fields.length; i++) {
            out.field(i).gather(fields[i], Vec.firstRows(count), count);
        }
    }

    private static VectorBody field(int position) {
        return (arguments, count, out, _) -> out.gather(arguments[0].field(position), Vec.firstRows(count), count);
    }
}
