package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Computes an aggregate from all the rows of its groups.
public final class Holistic {
    private Holistic() {}

    /// A column with a row for each group.
    ///
    /// @param reduction an aggregate whose terms are all columns of the members' table
    /// @param context its budget is charged with the result
    public static Column compute(Reduction reduction, Members all, Context context) {
        try (MemoryBudget scratch = all.context().memory().child()) {
            Members members = new Members(all.table(), all.rows(), all.ids(), all.groups(), context.with(scratch));
            if (reduction.filter() instanceof Term filter) {
                members = members.where(name(filter), (values, row) -> values.ints()[row] != 0);
            }
            String column = name(reduction.argument());
            FunctionOptions options = reduction.options();
            if (options.names().contains("skip_nulls") && options.flag("skip_nulls")) {
                members = members.notNull(column);
            }
            return compute(reduction, members, column, context);
        }
    }

    private static Column compute(Reduction reduction, Members members, String column, Context context) {
        FunctionOptions options = reduction.options();
        List<Step.Ordering> order = reduction.order().stream()
                .map(key -> new Step.Ordering(name(key.term()), key.order()))
                .toList();
        Aggregation function = reduction.function();
        MemoryBudget memory = context.memory();
        return switch (function) {
            case COUNT_DISTINCT -> DistinctCounts.of(members, column, memory);
            case MEDIAN ->
                Quantiles.of(
                        members, column, new Quantile(0.5, Interpolation.LINEAR), options.flag("skip_nans"), memory);
            case TDIGEST ->
                Quantiles.of(members, column, new Quantile(options.number("q"), Interpolation.LINEAR), true, memory);
            case QUANTILE ->
                Quantiles.of(
                        members,
                        column,
                        new Quantile(options.number("q"), options.choice("interpolation", Interpolation.class)),
                        options.flag("skip_nans"),
                        memory);
            case QUANTILE_VALUE -> {
                Quantile quantile =
                        new Quantile(options.number("q"), options.choice("interpolation", Interpolation.class));
                yield Ranks.exist(reduction.type())
                        ? Quantiles.of(members, column, quantile, options.flag("skip_nans"), memory)
                        : new Sequences(members.notNull(column), column, Sequences.byValue(members, column, false))
                                .at(count -> (int) quantile.position(count), context);
            }
            case ITEM -> new Sequences(members, column, List.of()).only(reduction, context);
            case PIVOT_WIDER ->
                WideRows.of(
                        members,
                        reduction.arguments().stream().map(Holistic::name).toList(),
                        order,
                        reduction,
                        context);
            case ARG_MIN, ARG_MAX -> ExtremeIndices.of(members, column, order, function == Aggregation.ARG_MAX, memory);
            case FIRST, ONE -> new Sequences(members, column, order).at(_ -> 0, context);
            case LAST -> new Sequences(members, column, order).at(count -> count - 1, context);
            case LIST -> new Sequences(members, column, order).heads(Long.MAX_VALUE, context);
            case TOP_K, BOTTOM_K ->
                new Sequences(members, column, Sequences.byValue(members, column, function == Aggregation.TOP_K))
                        .heads(options.integer("k"), context);
            case DISTINCT -> new ValueRuns(members.notNull(column), column).distinct(context);
            case MODE -> new ValueRuns(members.notNull(column), column).longest(context);
            default -> throw new IllegalArgumentException(reduction.describe() + " has a state of its own");
        };
    }

    private static String name(Term term) {
        return ((Term.Column) term).name();
    }
}
