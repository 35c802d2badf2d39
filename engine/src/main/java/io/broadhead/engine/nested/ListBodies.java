package io.broadhead.engine.nested;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Refined;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Term;
import org.jspecify.annotations.Nullable;

/// The body of each function of lists.
final class ListBodies {
    private ListBodies() {}

    /// Null for any other function.
    static @Nullable VectorBody of(Term.Apply call, MemoryBudget memory) {
        if (!(Layout.stored(call.arguments().getFirst().type()) instanceof DataType.ListOf(DataType element))) {
            return null;
        }
        return switch (call.function().name()) {
            case "list_len", "list_value_length" -> ListSpans::length;
            case "list_sublist" -> ListSpans::sublist;
            case "list_to_array" -> ListSpans::toArray;
            case "list_to_struct" -> StructBodies.ofElements(call.type());
            case "list_reshape" -> ListSpans.reshape(call.type(), element);
            case "list_get", "list_element" -> new ElementPicker(element).asBody(call.is("list_get"));
            case "list_contains", "list_count_matches" -> new ListMatches(element).counting();
            case "list_sum", "list_mean" ->
                element.decoded() instanceof DataType.Decimal256
                        ? new LongDecimalTotals(element, call.is("list_mean"))
                        : new ListTotals(element, call.is("list_mean"));
            case "list_min", "list_all" -> new ListExtreme(element, false, false);
            case "list_max", "list_any" -> new ListExtreme(element, true, false);
            case "list_arg_min", "list_arg_max" -> new ListExtreme(element, call.is("list_arg_max"), true);
            case "list_n_unique" -> new ListSets(element).counting();
            case "list_join" -> new ListJoin(options(call).flag("ignore_nulls"));
            default -> Layout.of(call.type()) == Layout.LIST ? picking(call, element, memory) : null;
        };
    }

    private static @Nullable VectorBody picking(Term.Apply call, DataType element, MemoryBudget memory) {
        Picks picks = new Picks(Layout.children(call.type()).getFirst(), memory);
        ListPositions places = new ListPositions(picks);
        FunctionOptions options = options(call);
        VectorBody body = switch (call.function().name()) {
            case "list_reverse" -> places::reverse;
            case "list_shift" -> places::shift;
            case "list_gather_every" -> places::gatherEvery;
            case "list_gather" -> places.gather(!options.flag("null_on_oob"));
            case "list_flatten_inner" -> places.flattenInner(element);
            case "list_slice" ->
                places.slice(
                        options.integer("start"),
                        options.integer("stop"),
                        options.integer("step"),
                        call.type() instanceof Refined.FixedList fixed ? fixed.size() : 0);
            case "list_sort" -> new ListSort(element, picks, options.flag("descending"), options.flag("nulls_first"));
            case "list_sample" ->
                new ListSample(
                        picks, options.flag("with_replacement"), options.flag("shuffle"), options.integer("seed"));
            case "list_unique" -> new ListSets(element).unique(picks);
            case "list_set_union" -> new ListSets(element).combining(ListSets.Operation.UNION, call.type(), picks);
            case "list_set_intersection" ->
                new ListSets(element).combining(ListSets.Operation.INTERSECTION, call.type(), picks);
            case "list_set_difference" ->
                new ListSets(element).combining(ListSets.Operation.DIFFERENCE, call.type(), picks);
            case "list_set_symmetric_difference" ->
                new ListSets(element).combining(ListSets.Operation.SYMMETRIC_DIFFERENCE, call.type(), picks);
            default -> null;
        };
        return body == null ? null : picks.in(body);
    }

    static FunctionOptions options(Term.Apply call) {
        return ScalarFunction.optionsIn(call.arguments(), call.function().defaults());
    }
}
