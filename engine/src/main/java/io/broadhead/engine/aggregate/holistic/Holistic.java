package io.broadhead.engine.aggregate.holistic;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.FirstRows;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.FunctionOptions;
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

    /// The aggregate of all of a table's rows, on all threads where it has a way.
    public static Column ofAll(Reduction reduction, Table table, Context context) {
        try (MemoryBudget memory = context.memory().child()) {
            Context scratch = context.with(memory);
            Table values = table.columns().size() == 1 ? table : table.select(List.of(name(reduction.argument())));
            Column column = values.columns().getFirst();
            boolean unfiltered = reduction.filter() == null;
            if (unfiltered && Ranks.exist(column.type()) && Quantile.of(reduction) instanceof Quantile quantile) {
                return WholeQuantile.of(values, quantile, Quantile.skipsNans(reduction), context);
            }
            // Only the rows that can decide the result become members.
            int[] rows = switch (reduction.function()) {
                case COUNT_DISTINCT, DISTINCT ->
                    unfiltered ? FirstRows.of(values, values.schema().names(), scratch) : null;
                case MODE -> unfiltered ? ValueRuns.mostFrequent(values, scratch) : null;
                default -> null;
            };
            if (rows != null && reduction.function() == Aggregation.COUNT_DISTINCT) {
                boolean dropsNull = reduction.options().flag("skip_nulls") && column.nullCount() > 0;
                return DistinctCounts.column(new int[] {rows.length - (dropsNull ? 1 : 0)}, context.memory());
            }
            return compute(reduction, Members.ofOneGroup(table, rows, scratch), context);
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
            case MEDIAN, TDIGEST, QUANTILE, QUANTILE_VALUE -> {
                Quantile quantile = requireNonNull(Quantile.of(reduction));
                yield Ranks.exist(reduction.type())
                        ? Quantiles.of(members, column, quantile, Quantile.skipsNans(reduction), memory)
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
