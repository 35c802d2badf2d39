package io.broadhead;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What [FrameOps#describe] computes, in one query.
final class Summary {
    private static final List<String> STATISTICS =
            List.of("count", "null_count", "mean", "std", "min", "25%", "50%", "75%", "max");

    private Summary() {}

    static DataFrame of(LazyFrame frame) {
        Schema schema = frame.schema();
        List<Expr> statistics = schema.names().stream()
                .flatMap(name -> of(Exprs.col(name), schema.dtype(name).decoded()).stream())
                .toList();
        List<Series> values = frame.select(IntStream.range(0, statistics.size())
                        .mapToObj(i -> statistics.get(i).alias("statistic " + i))
                        .toList())
                .collect()
                .columns();
        List<Series> columns = new ArrayList<>();
        columns.add(Series.of(Output.freshName("statistic", schema.names()), DataType.STRING, STATISTICS));
        for (int i = 0; i < schema.size(); i++) {
            boolean numbers = isNumber(schema.dtypes().get(i).decoded())
                    || schema.dtypes().get(i).decoded() instanceof DataType.Bool;
            columns.add(Series.of(
                    schema.names().get(i),
                    numbers ? DataType.FLOAT64 : DataType.STRING,
                    values.subList(i * STATISTICS.size(), (i + 1) * STATISTICS.size()).stream()
                            .<@Nullable Object>map(value -> cell(value, numbers))
                            .toList()));
        }
        return DataFrame.of(columns);
    }

    private static List<Expr> of(Expr column, DataType type) {
        Expr none = Exprs.lit(null);
        boolean time = type instanceof DataType.Days || type instanceof DataType.Timestamp;
        boolean ordered = !(type instanceof DataType.Nested);
        DoubleFunction<Expr> quantile =
                share -> time ? nearestTime(column, share) : isNumber(type) ? column.quantile(share) : none;
        return List.of(
                column.count(),
                column.nullCount(),
                time ? meanTime(column, type) : isNumber(type) || type instanceof DataType.Bool ? column.mean() : none,
                isNumber(type) ? column.std() : none,
                ordered ? column.min() : none,
                quantile.apply(0.25),
                quantile.apply(0.5),
                quantile.apply(0.75),
                ordered ? column.max() : none);
    }

    /// Picks by rank, since a Float64 cannot hold every timestamp.
    private static Expr nearestTime(Expr column, double share) {
        return column.filter(column.rank(RankMethod.ORDINAL)
                        .le(column.count().sub(1).mul(share).add(1.5)))
                .max();
    }

    /// The nearest day or unit, as far as a Float64 can tell.
    private static Expr meanTime(Expr column, DataType type) {
        return column.toPhysical().mean().round().tryCast(DataType.INT64).tryCast(type);
    }

    private static boolean isNumber(DataType type) {
        return type instanceof DataType.Int
                || type instanceof DataType.Floating
                || type instanceof DataType.Decimal
                || type instanceof DataType.Decimal256;
    }

    private static @Nullable Object cell(Series statistic, boolean numbers) {
        return switch (statistic.get(0)) {
            case null -> null;
            case Boolean flag when numbers -> flag ? 1.0 : 0.0;
            case Number number when numbers -> number.doubleValue();
            case String text -> text;
            default -> Cells.value(statistic.column(), 0, Integer.MAX_VALUE);
        };
    }
}
