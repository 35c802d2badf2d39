package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.TimeUnit;
import java.util.Optional;

/// Writes sums of durations and means of times as exact aggregates of their ticks.
final class TimeAggregates {
    private static final long HALF_WORD = 1L << 32;

    private TimeAggregates() {}

    static boolean mayRewrite(Aggregation function) {
        return function == Aggregation.SUM || function == Aggregation.MEAN;
    }

    /// There is none where the values are of another type.
    static Optional<Expr> rewrite(Aggregation function, Expr values, DataType type) {
        if (function == Aggregation.SUM) {
            return type instanceof DataType.Elapsed
                    ? Optional.of(values.cast(DataType.INT64).sum().cast(type))
                    : Optional.empty();
        }
        return switch (type) {
            case DataType.Days _ -> {
                DataType finer = DataType.timestamp(TimeUnit.MILLISECOND);
                yield rewrite(function, values.cast(finer), finer);
            }
            case DataType.Timestamp _, DataType.TimeOfDay _, DataType.Elapsed _ ->
                Optional.of(floorOfMean(values.cast(DataType.INT64)).cast(type));
            default -> Optional.empty();
        };
    }

    /// A float cannot hold the nanoseconds since 1970, nor a word their sum, so this divides it half by half.
    private static Expr floorOfMean(Expr ticks) {
        Expr count = ticks.count();
        Expr high = ticks.floorDiv(HALF_WORD).sum();
        Expr low = high.mod(count).mul(HALF_WORD).add(ticks.mod(HALF_WORD).sum());
        return high.floorDiv(count).mul(HALF_WORD).add(low.floorDiv(count));
    }
}
