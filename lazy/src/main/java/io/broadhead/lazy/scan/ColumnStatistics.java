package io.broadhead.lazy.scan;

import io.broadhead.expr.Scalar;
import org.jspecify.annotations.Nullable;

/// What is known of one column in a block of rows. The bounds need not be values that occur, and say nothing of NaN.
///
/// @param min no value is below this, if it is known
/// @param max no value is above this, if it is known
public record ColumnStatistics(
        @Nullable Scalar min, @Nullable Scalar max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, true, true);
}
