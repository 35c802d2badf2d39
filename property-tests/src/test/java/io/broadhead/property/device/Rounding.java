package io.broadhead.property.device;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;

/// Compares the device's results with the CPU's where the two round in different orders.
final class Rounding {
    private static final double TOLERANCE = 1e-10;

    private Rounding() {}

    /// As [Parity#agree].
    ///
    /// @param scale the size of the terms that may cancel in a result
    static void agree(LazyFrame query, double scale) {
        assertSame(Parity.wholly(query), query.collect(Broadhead.CPU), scale);
    }

    /// Nulls, infinities, NaNs and whatever is no Float64 must be identical.
    static void assertSame(DataFrame actual, DataFrame expected, double scale) {
        Agreement.assertSameRows(
                Outcome.Done.of(actual),
                Outcome.Done.of(expected),
                (_, value, wanted) -> value instanceof Double a
                        && wanted instanceof Double b
                        && Double.isFinite(b)
                        && Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(b), scale));
    }
}
