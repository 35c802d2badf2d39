package io.broadhead;

import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.TimeGroups;
import io.broadhead.expr.grammar.Parser;
import io.broadhead.lazy.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/// The verbs that [LazyFrame] records and [DataFrame] runs at once. A `String` given to one is a column's name.
///
/// @param <F> `LazyFrame` or `DataFrame`
public abstract sealed class FrameOps<F> extends ShapeVerbs<F> permits DataFrame, LazyFrame {
    FrameOps() {}

    /// A node on top of this frame's plan and another's.
    abstract F then(FrameOps<?> other, BinaryOperator<Plan> node);

    /// These rows as the start of a query.
    public abstract LazyFrame lazy();

    /// The rows where the condition is true, in their order. Null counts as false.
    public F filter(Expr condition) {
        return then(input -> new Plan.Filter(input, condition));
    }

    /// The rows where a Boolean series is true.
    public F filter(Series mask) {
        return filter(Exprs.lit(mask));
    }

    /// Only these columns. If none reads a column outside an aggregate, the result has one row.
    public F select(Expr... columns) {
        return select(List.of(columns));
    }

    public F select(List<Expr> columns) {
        return then(input -> Plan.select(input, columns));
    }

    public F select(String first, String... rest) {
        return select(columns(first, rest));
    }

    /// Adds columns, and replaces in place those whose names exist. Each sees only the columns that were there
    /// before.
    public F withColumns(Expr... columns) {
        return withColumns(List.of(columns));
    }

    public F withColumns(List<Expr> columns) {
        return then(input -> new Plan.WithColumns(input, Plan.Named.of(columns)));
    }

    /// Groups rows with equal keys. Null is a key, all NaNs are one, and so are the two zeros. Groups come in
    /// order of first appearance.
    public GroupBy<F> groupBy(String first, String... rest) {
        return groupBy(columns(first, rest));
    }

    public GroupBy<F> groupBy(Expr... keys) {
        return groupBy(List.of(keys));
    }

    public GroupBy<F> groupBy(List<Expr> keys) {
        List<Plan.Named> named = Plan.Named.of(keys);
        return new GroupBy<>(this, (input, aggs) -> new Plan.GroupBy(input, named, aggs, OptionalInt.empty()));
    }

    /// Groups rows by windows of time that follow one another, such as `"1h"`, and by further keys.
    public GroupBy<F> groupByDynamic(String index, String every, String... keys) {
        return groupByDynamic(index, DynamicGroups.every(every), keys);
    }

    public GroupBy<F> groupByDynamic(String index, DynamicGroups windows, String... keys) {
        return groupByDynamic(
                Exprs.col(index), windows, Stream.of(keys).map(Exprs::col).toList());
    }

    /// Gives one row for each window that holds any: by the keys' first appearance, and then by time.
    ///
    /// The index need not be sorted. A window's rows are seen in its order, and one with a null index is in no
    /// window.
    public GroupBy<F> groupByDynamic(Expr index, DynamicGroups windows, List<Expr> keys) {
        return groupByTime(index, windows, keys);
    }

    /// Makes a group for each row, of the rows with its keys in the period up to its time, such as `"2d"`.
    public GroupBy<F> rolling(String index, String period, String... keys) {
        return rolling(index, RollingGroups.period(period), keys);
    }

    public GroupBy<F> rolling(String index, RollingGroups windows, String... keys) {
        return rolling(
                Exprs.col(index), windows, Stream.of(keys).map(Exprs::col).toList());
    }

    /// Gives one row for each row, in their order. The index is taken as in [#groupByDynamic].
    public GroupBy<F> rolling(Expr index, RollingGroups windows, List<Expr> keys) {
        return groupByTime(index, windows, keys);
    }

    private GroupBy<F> groupByTime(Expr index, TimeGroups windows, List<Expr> keys) {
        List<Plan.Named> named = Plan.Named.of(keys);
        return new GroupBy<>(
                this, (input, aggs) -> new Plan.GroupByTime(input, named, Plan.Named.of(index), windows, aggs));
    }

    /// Fills the gaps in a column of dates or timestamps. For each group of `keys` it gives the times from the first to
    /// the last that are `every` apart, each with the rows at that time or else with nulls. Rows at other times are
    /// dropped.
    public F upsample(String time, String every, String... keys) {
        LazyFrame result = Upsampling.of(lazy(), time, every, List.of(keys));
        return then(result, (_, plan) -> plan);
    }

    /// Pairs this frame's rows with another's, as in `join(other, Join.left().on("key"))`.
    public F join(FrameOps<?> other, Join join) {
        return then(other, (left, right) -> new Plan.Join(left, right, join.spec()));
    }

    /// Gives each row the other frame's closest in time, as in `join(quotes, Join.asOf("time").by("symbol"))`.
    public F join(FrameOps<?> other, Join.AsOf join) {
        return then(other, (left, right) -> new Plan.Join(left, right, join.spec()));
    }

    /// Sorts stably in ascending order, with NaN and then nulls last.
    public F sort(String first, String... rest) {
        return sort(columns(first, rest).stream().map(Exprs::asc).toList());
    }

    /// Sorts stably, as in `sort(desc("total"), asc("name").nullsFirst())`.
    public F sort(SortKey... keys) {
        return sort(List.of(keys));
    }

    public F sort(List<SortKey> keys) {
        return then(input -> new Plan.Sort(input, List.copyOf(keys)));
    }

    /// Runs the query for each column's count of values and of nulls, mean, standard deviation, extremes and quartiles.
    /// They are f64 for numbers and Booleans, and text for other types.
    public DataFrame describe() {
        return Summary.of(lazy());
    }

    /// Runs a `(query ...)` of the s-expression grammar on these rows.
    ///
    /// @throws GrammarException with the position of the mistake
    public F query(String text) {
        return then(input -> Plan.of(input, Parser.query(text)));
    }

    /// A concat takes two frames or more, since `a.concat(b)` would otherwise compile and leave `a` out.
    static <F> List<F> listed(F first, F second, F[] rest) {
        return Stream.concat(Stream.of(first, second), Arrays.stream(rest)).toList();
    }
}
