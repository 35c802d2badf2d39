package io.broadhead;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.Reshape;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// How `pivot` turns the values of one column into columns.
///
/// ```java
/// df.pivot(Pivot.on("month").index("city").values("rain").agg(Expr::sum));
/// ```
///
/// Of `index` and `values`, one may be left out, and is then all the other columns. A new column is named
/// after its
/// value of `on`, or `rain_May` if there are several `values`.
public final class Pivot {
    private final String on;
    private final @Nullable List<Expr> labels;
    private final @Nullable ColumnSelector index;
    private final @Nullable ColumnSelector values;
    private final @Nullable UnaryOperator<Expr> aggregate;

    private Pivot(
            String on,
            @Nullable List<Expr> labels,
            @Nullable ColumnSelector index,
            @Nullable ColumnSelector values,
            @Nullable UnaryOperator<Expr> aggregate) {
        this.on = on;
        this.labels = labels;
        this.index = index;
        this.values = values;
        this.aggregate = aggregate;
    }

    /// The column whose values name the new columns.
    public static Pivot on(String column) {
        return new Pivot(column, null, null, null, null);
    }

    /// The values of `on` that get a column, in this order. A lazy frame needs them, to know its schema. A
    /// [DataFrame] otherwise takes all, in order of first appearance.
    public Pivot onColumns(@Nullable Object... wanted) {
        return onColumns(Arrays.asList(wanted));
    }

    public Pivot onColumns(List<? extends @Nullable Object> wanted) {
        return new Pivot(on, wanted.stream().map(Exprs::lit).toList(), index, values, aggregate);
    }

    /// The columns that tell the result's rows apart.
    public Pivot index(String... columns) {
        return index(Exprs.byName(columns));
    }

    public Pivot index(ColumnSelector columns) {
        return new Pivot(on, labels, columns, values, aggregate);
    }

    /// The columns that fill the cells.
    public Pivot values(String... columns) {
        return values(Exprs.byName(columns));
    }

    public Pivot values(ColumnSelector columns) {
        return new Pivot(on, labels, index, columns, aggregate);
    }

    /// Reduces each cell's values. Without it, two values for a cell are an error. A cell with no row is null.
    public Pivot agg(UnaryOperator<Expr> reduce) {
        return new Pivot(on, labels, index, values, reduce);
    }

    /// This pivot, with the frame's own values of `on` unless some were given.
    Pivot labelledBy(DataFrame frame) {
        return labels != null
                ? this
                : onColumns(frame.lazy().select(on).unique().collect().rows().stream()
                        .map(row -> row.scalar(on))
                        .toList());
    }

    Reshape reshape(Schema schema) {
        if (labels == null) {
            throw new InvalidQueryException(
                    "a lazy pivot needs the values of " + Quoting.quote(on) + " in onColumns(); or collect() first");
        }
        ColumnSelector others = Exprs.exclude(on);
        ColumnSelector keys = index == null && values != null ? others.exclude(values) : index;
        if (keys == null) {
            throw new InvalidQueryException("a pivot on " + Quoting.quote(on) + " needs index() or values()");
        }
        List<Plan.Named> cells = (values == null ? others.exclude(keys) : values)
                .resolve(schema).stream()
                        .map(name -> new Plan.Named(
                                name,
                                aggregate == null
                                        ? Exprs.col(name)
                                        : aggregate.apply(Exprs.col(name)).unaliased()))
                        .toList();
        if (cells.isEmpty()) {
            throw new InvalidQueryException(
                    "a pivot on " + Quoting.quote(on) + " has no column of values, among " + schema.names());
        }
        return new Reshape.Pivot(on, labels, keys.resolve(schema), cells, aggregate != null);
    }
}
