package io.broadhead;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.query.Searches;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.Side;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.plan.ReshapeChecker;
import io.broadhead.lazy.step.Output;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The methods of [Series] that give positions, all as i64.
public abstract sealed class SeriesIndices permits Series {
    SeriesIndices() {}

    abstract Series self();

    /// The indices that put the values in this order. Ties keep theirs.
    public Series argSort(SortOrder order) {
        return positions(values -> values.argSort(order), () -> Searches.argSort(self().column(), order));
    }

    /// Indices that put first the `n` values that a sort would, and then the one that it has at position `n`. It costs
    /// less than [#argSort], because the indices on each side stay in increasing order.
    public Series partitionNth(long n, SortOrder order) {
        return positions(
                values -> values.partitionNth(n, order), () -> Searches.partitionNth(self().column(), order, n));
    }

    /// @param ofFlat the CPU's way to the same positions, for values that are not nested
    private Series positions(UnaryOperator<Expr> call, Supplier<Column> ofFlat) {
        String name = self().name();
        return self().dtype().decoded() instanceof DataType.Nested
                ? self().pipe(call)
                : new Series(name, SeriesCalls.run(self(), call.apply(Exprs.col(name)), ofFlat));
    }

    /// The first position at which a literal could be inserted into this ascending series.
    public long searchSorted(@Nullable Object value) {
        return searchSorted(value, Side.LEFT);
    }

    /// As [#searchSorted(Object)], on this side of any equal values.
    public long searchSorted(@Nullable Object value, Side side) {
        LazyFrame frame = self().head(0).toFrame().lazy();
        DataType type = frame.select(Exprs.coalesce(Exprs.col(self().name()), value))
                .schema()
                .dtypes()
                .getFirst();
        Series sought =
                frame.select(Exprs.lit(value).cast(type)).collect().columns().getFirst();
        return searchSorted(sought, side).toLongArray()[0];
    }

    /// For each of `values`, the first position at which it could be inserted into this ascending series.
    public Series searchSorted(Series values) {
        return searchSorted(values, Side.LEFT);
    }

    /// As [#searchSorted(Series)], on this side of any equal values.
    public Series searchSorted(Series values, Side side) {
        return searchSorted(values, side, SortOrder.ASCENDING);
    }

    /// This series must be sorted in `order`. That is not checked, since it would cost more than the search.
    public Series searchSorted(Series values, Side side, SortOrder order) {
        DataType type = ReshapeChecker.commonType(
                "searchSorted",
                Schema.of(
                        List.of(self().name(), Output.freshName(values.name(), List.of(self().name()))),
                        List.of(self().dtype().decoded(), values.dtype().decoded())));
        return new Series(
                values.name(),
                Searches.searchSorted(ordered(as(type, self())), order, ordered(as(type, values)), side));
    }

    private static Series as(DataType type, Series series) {
        return series.dtype().decoded().equals(type) ? series : series.cast(type);
    }

    private static Column ordered(Series series) {
        if (series.dtype().decoded() instanceof DataType.Nested) {
            throw new InvalidQueryException("the series " + Quoting.quote(series.name()) + " is " + series.dtype()
                    + ", which cannot be searched; use sort() or argSort()");
        }
        return series.column();
    }

    /// The positions of the pairs that a join of this series with `right` makes, in the columns `left` and `right`. A
    /// position is null where a row has no partner. A semi or anti join gives only `left`.
    ///
    /// ```java
    /// Series.ofLong("a", 7, 8).joinIndices(Series.ofLong("b", 8), Join.left());   // left: 0, 1; right: null, 0
    /// ```
    public DataFrame joinIndices(Series right, Join how) {
        return numbered(self(), "left")
                .join(numbered(right, "right"), how.leftOn("left key").rightOn("right key"))
                .select(Exprs.matches("^(left|right)$").cast(DataType.INT64))
                .collect();
    }

    private static LazyFrame numbered(Series keys, String side) {
        return keys.alias(side + " key").toFrame().lazy().withRowIndex(side);
    }
}
