package io.broadhead;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Keep;
import io.broadhead.expr.Sample;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortKey;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.Reshape;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Pick;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The verbs of [FrameOps] that choose some of a frame's rows.
///
/// @param <F> `LazyFrame` or `DataFrame`
public abstract sealed class RowVerbs<F> permits ShapeVerbs {
    RowVerbs() {}

    /// This frame with more nodes on top of its plan.
    abstract F then(UnaryOperator<Plan> node);

    /// The columns' names and types. No rows are read.
    public abstract Schema schema();

    /// As [#then], for a node that lists columns of its input. It is made again if a provisional schema changes.
    F thenBySchema(BiFunction<Plan, Schema, Plan> node) {
        return then(input -> node.apply(input, schema()));
    }

    F reshapedBySchema(Function<Schema, Reshape> how) {
        return thenBySchema((input, schema) -> new Plan.Reshaped(input, how.apply(schema)));
    }

    F reshaped(Reshape how) {
        return then(input -> new Plan.Reshaped(input, how));
    }

    /// The first `count` rows, or all if there are fewer. After a sort, only that many are ever kept.
    public F head(long count) {
        return slice(0, count);
    }

    /// The same as [#head].
    public F limit(long count) {
        return head(count);
    }

    /// The last `count` rows, or all if there are fewer.
    public F tail(long count) {
        return then(input -> count <= 0 ? new Plan.Limit(input, 0, count) : new Plan.Limit(input, -count, count));
    }

    /// The rows from `offset` on, which counts from the end if it is negative.
    public F slice(long offset) {
        return offset < 0 ? tail(-Math.max(offset, -Long.MAX_VALUE)) : slice(offset, Long.MAX_VALUE);
    }

    /// Up to `count` rows from `offset` on, which counts from the end if it is negative.
    public F slice(long offset, long count) {
        return then(input -> new Plan.Limit(input, offset, count));
    }

    public F reverse() {
        return reshaped(new Reshape.Reverse());
    }

    /// `count` different rows, drawn at random, in the frame's order.
    public F sample(long count) {
        return sample(Sample.of(count));
    }

    public F sample(Sample sample) {
        return reshaped(new Reshape.Sample(new Pick.Drawn(
                sample.count(), sample.share(), sample.replacement(), sample.shuffle(), sample.chooseSeed())));
    }

    /// The first of the rows that are equal in these columns, or in all if none is named. They keep their
    /// order.
    /// Null equals null, all NaNs are one, and so are the two zeros.
    public F unique(String... subset) {
        return unique(Keep.FIRST, subset);
    }

    public F unique(Keep keep, String... subset) {
        return reshaped(new Reshape.Unique(subset.length == 0 ? null : List.of(subset), keep));
    }

    public F unique(ColumnSelector subset) {
        return unique(Keep.FIRST, subset);
    }

    public F unique(Keep keep, ColumnSelector subset) {
        return reshapedBySchema(schema -> new Reshape.Unique(subset.resolve(schema), keep));
    }

    /// Each distinct combination of values of these columns, or of all if none is named, in order of first appearance,
    /// beside its `count`.
    public F valueCounts(String... subset) {
        return valueCounts(subset.length == 0 ? Exprs.all() : Exprs.byName(subset));
    }

    public F valueCounts(ColumnSelector subset) {
        return thenBySchema((input, schema) -> {
            List<String> names = subset.resolve(schema);
            List<Plan.Named> keys = Plan.Named.of(names.stream().map(Exprs::col).toList());
            Plan.Named count = new Plan.Named(Output.freshName("count", names), Exprs.len());
            return new Plan.GroupBy(input, keys, List.of(count), OptionalInt.empty());
        });
    }

    /// The rows with no null in these columns, or in any if none is named.
    public F dropNulls(String... subset) {
        return dropNulls(subset.length == 0 ? Exprs.all() : Exprs.byName(subset));
    }

    public F dropNulls(ColumnSelector subset) {
        return thenBySchema((input, schema) -> {
            List<Expr> tests = subset.resolve(schema).stream()
                    .map(name -> Exprs.col(name).isNotNull())
                    .toList();
            return tests.isEmpty() ? input : new Plan.Filter(input, allOf(tests));
        });
    }

    /// A balanced tree, since a frame may have more columns than an expression may be deep.
    private static Expr allOf(List<Expr> tests) {
        int half = tests.size() / 2;
        return half == 0
                ? tests.getFirst()
                : allOf(tests.subList(0, half)).and(allOf(tests.subList(half, tests.size())));
    }

    /// The `count` rows that are greatest by these columns, greatest first. NaN and nulls come last, and ties
    /// in
    /// their own order.
    public F topK(long count, String first, String... rest) {
        return topK(count, columns(first, rest).toArray(Expr[]::new));
    }

    public F topK(long count, Expr... by) {
        return best(count, Stream.of(by).map(Exprs::desc).toList());
    }

    /// As [#topK(long, String, String...)], but the least.
    public F bottomK(long count, String first, String... rest) {
        return bottomK(count, columns(first, rest).toArray(Expr[]::new));
    }

    public F bottomK(long count, Expr... by) {
        return best(count, Stream.of(by).map(Exprs::asc).toList());
    }

    private F best(long count, List<SortKey> keys) {
        return then(input -> new Plan.Limit(new Plan.Sort(input, keys), 0, count));
    }

    static List<Expr> columns(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).map(Exprs::col).toList();
    }
}
