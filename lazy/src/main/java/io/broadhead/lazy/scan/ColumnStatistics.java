package io.broadhead.lazy.scan;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Words;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/// What is known of one column in a block of rows. The bounds need not be values that occur, and say nothing of NaN.
///
/// @param min no value is below this, if it is known
/// @param max no value is above this, if it is known
public record ColumnStatistics(
        @Nullable Scalar min, @Nullable Scalar max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, true, true);

    /// What is known of the rows of two blocks. Only bounds of integers, decimals and times are kept.
    public ColumnStatistics union(ColumnStatistics other) {
        if (!mayHaveValues || !other.mayHaveValues) {
            ColumnStatistics filled = mayHaveValues ? this : other;
            return new ColumnStatistics(
                    filled.min, filled.max, mayHaveNulls || other.mayHaveNulls, filled.mayHaveValues);
        }
        boolean known = span().isPresent() && other.span().isPresent();
        return new ColumnStatistics(
                known ? (word(min) <= word(other.min) ? min : other.min) : null,
                known ? (word(max) >= word(other.max) ? max : other.max) : null,
                mayHaveNulls || other.mayHaveNulls,
                true);
    }

    /// How many values lie within the bounds, for types that count in steps.
    public OptionalDouble span() {
        return min == null || max == null || !hasSteps(min.dtype())
                ? OptionalDouble.empty()
                : OptionalDouble.of((double) word(max) - (double) word(min) + 1);
    }

    /// The share of that span that lies below a value of the same type.
    public OptionalDouble shareBelow(Scalar value) {
        return min != null && min.dtype().equals(value.dtype())
                ? span().stream()
                        .map(span -> Math.clamp(((double) word(value) - (double) word(min)) / span, 0, 1))
                        .findFirst()
                : OptionalDouble.empty();
    }

    private static boolean hasSteps(DataType type) {
        return type instanceof DataType.Days
                || type instanceof DataType.Timestamp
                || (type instanceof DataType.Int && !type.equals(DataType.UINT64))
                || (type instanceof DataType.Decimal decimal && !decimal.wide());
    }

    private static long word(@Nullable Scalar bound) {
        return Words.low(requireNonNull(bound).dtype(), requireNonNull(bound.value()));
    }
}
