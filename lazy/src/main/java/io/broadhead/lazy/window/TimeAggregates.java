package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.TimeUnit;
import java.util.Optional;

/// Writes aggregates of dates, times and durations as those of their ticks.
final class TimeAggregates {
    private static final long HALF_WORD = 1L << 32;

    private TimeAggregates() {}

    /// There is none where the values are of another type.
    static Optional<Expr> rewrite(Compound.Aggregate head, Expr values, DataType type) {
        if (head.function() == Aggregation.SUM) {
            return type instanceof DataType.Elapsed
                    ? Optional.of(values.cast(DataType.INT64).sum().cast(type))
                    : Optional.empty();
        }
        return switch (type) {
            case DataType.Days _ -> {
                DataType finer = DataType.timestamp(TimeUnit.MILLISECOND);
                yield rewrite(head, values.cast(finer), finer);
            }
            case DataType.Timestamp _, DataType.TimeOfDay _, DataType.Elapsed _ ->
                Optional.of(ofTicks(head, values.cast(DataType.INT64)).cast(type));
            default -> Optional.empty();
        };
    }

    /// The numbers whose spread or product is that of some times. A float cannot hold the nanoseconds since 1970, so
    /// a spread counts those from the earliest.
    static Expr ticks(Compound.Aggregate head, Expr values, DataType type) {
        Expr ticks = values.toPhysical().cast(DataType.INT64);
        boolean spreads = head.function() == Aggregation.VARIANCE || head.function() == Aggregation.STDDEV;
        return spreads && type instanceof DataType.Timestamp stamp && stamp.unit() == TimeUnit.NANOSECOND
                ? ticks.cast(DataType.decimal(19, 0)).sub(ticks.min())
                : ticks;
    }

    private static Expr ofTicks(Compound.Aggregate head, Expr ticks) {
        return switch (head.function()) {
            case MEAN -> floorOfMean(ticks);
            case MEDIAN -> quantile(ticks, 0.5, Interpolation.LINEAR);
            default ->
                quantile(
                        ticks, head.options().number("q"), head.options().choice("interpolation", Interpolation.class));
        };
    }

    /// It rounds down to a tick, and only the distance between two neighbours passes through a float.
    private static Expr quantile(Expr ticks, double q, Interpolation interpolation) {
        if (interpolation != Interpolation.LINEAR && interpolation != Interpolation.MIDPOINT) {
            return ticks.quantileValue(q, interpolation);
        }
        Expr low = ticks.quantileValue(q, Interpolation.LOWER);
        Expr share = interpolation == Interpolation.MIDPOINT
                ? Exprs.lit(0.5)
                : ticks.count().sub(1).mul(q).mod(1.0);
        return low.add(ticks.quantileValue(q, Interpolation.HIGHER)
                .sub(low)
                .mul(share)
                .floorDiv(1.0)
                .cast(DataType.INT64));
    }

    /// A float cannot hold the nanoseconds since 1970, nor a word their sum, so this divides it half by half.
    private static Expr floorOfMean(Expr ticks) {
        Expr count = ticks.count();
        Expr high = ticks.floorDiv(HALF_WORD).sum();
        Expr low = high.mod(count).mul(HALF_WORD).add(ticks.mod(HALF_WORD).sum());
        return high.floorDiv(count).mul(HALF_WORD).add(low.floorDiv(count));
    }
}
