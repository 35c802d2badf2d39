package io.broadhead;

import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.grammar.Parser;
import io.broadhead.lazy.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The verbs that [LazyFrame] records and [DataFrame] runs at once. A `String` given to one is a column's name.
///
/// @param <F> `LazyFrame` or `DataFrame`
public abstract sealed class FrameOps<F> permits DataFrame, LazyFrame {
    FrameOps() {}

    /// This frame with one more node on top of its plan.
    abstract F then(UnaryOperator<Plan> node);

    /// A node on top of this frame's plan and another's.
    abstract F then(FrameOps<?> other, BinaryOperator<Plan> node);

    /// These rows as the start of a query.
    public abstract LazyFrame lazy();

    /// The columns' names and types. No rows are read.
    public abstract Schema schema();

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

    /// Every column but these, which must exist.
    public F drop(String... names) {
        Set<String> dropped =
                Set.copyOf(schema().select(Stream.of(names).distinct().toList()).names());
        return select(schema().names().stream()
                .filter(name -> !dropped.contains(name))
                .map(Exprs::col)
                .toList());
    }

    /// Gives each column that is a key of `names`, and must exist, the name that it maps to.
    public F rename(Map<String, String> names) {
        var _ = schema().select(List.copyOf(names.keySet()));
        return select(schema().names().stream()
                .map(name -> Exprs.col(name).alias(names.getOrDefault(name, name)))
                .toList());
    }

    /// Groups rows with equal keys. Null is a key, all NaNs are one, and so are the two zeros.
    public GroupBy<F> groupBy(String first, String... rest) {
        return groupBy(columns(first, rest));
    }

    public GroupBy<F> groupBy(Expr... keys) {
        return groupBy(List.of(keys));
    }

    public GroupBy<F> groupBy(List<Expr> keys) {
        return new GroupBy<>(this, Plan.Named.of(keys));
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

    /// The first `count` rows, or all if there are fewer. After a sort, only that many are ever kept.
    public F head(long count) {
        return slice(0, count);
    }

    /// The same as [#head].
    public F limit(long count) {
        return head(count);
    }

    /// Up to `count` rows from `offset` on.
    public F slice(long offset, long count) {
        return then(input -> new Plan.Limit(input, offset, count));
    }

    /// Runs a `(query ...)` of the s-expression grammar on these rows.
    ///
    /// @throws GrammarException with the position of the mistake
    public F query(String text) {
        return then(input -> Plan.of(input, Parser.query(text)));
    }

    private static List<Expr> columns(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).map(Exprs::col).toList();
    }
}
