package io.broadhead.property.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.property.run.Broadhead;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertThat(actual.height()).isEqualTo(expected.height());
        for (Series column : expected.columns()) {
            List<?> ours = actual.column(column.name()).toList();
            List<?> theirs = column.toList();
            for (int row = 0; row < theirs.size(); row++) {
                if (!isClose(ours.get(row), theirs.get(row), scale)) {
                    fail(
                            "row %d of %s: expected <%s>, but got <%s>",
                            row, column.name(), theirs.get(row), ours.get(row));
                }
            }
        }
    }

    private static boolean isClose(@Nullable Object value, @Nullable Object wanted, double scale) {
        if (value instanceof Double a && wanted instanceof Double b && Double.isFinite(b)) {
            return Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(b), scale);
        }
        return Objects.equals(value, wanted);
    }
}
