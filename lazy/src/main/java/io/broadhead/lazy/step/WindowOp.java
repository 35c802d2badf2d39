package io.broadhead.lazy.step;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// What a [Window] step computes for each row. Every window function is built of these.
public sealed interface WindowOp {
    /// A number from the row's place in its partition's order. It has no operands.
    enum Rank implements WindowOp {
        ORDINAL,
        MIN,
        MAX,
        DENSE,
        AVERAGE,
        PERCENT,
        CUME_DIST,
        QUANTILE,
        NORMAL;

        public DataType type() {
            return compareTo(DENSE) <= 0 ? DataType.UINT32 : DataType.FLOAT64;
        }
    }

    /// An aggregate of the row's window. A shift is the first value of a window of one row, a forward fill the
    /// last value of one that reaches back, and a running sum the sum of one that reaches to the start.
    ///
    /// Its operands are the values; the same again or, where they have no single word to compare, their ranks;
    /// and for a period the times.
    ///
    /// @param minSamples the result is null where the window has fewer values
    /// @param keepsNulls whether it is also null where the row's own value is
    /// @param wraps whether an integer result wraps, rather than raising
    record Rolling(Compound.Aggregate statistic, Frame frame, long minSamples, boolean keepsNulls, boolean wraps)
            implements WindowOp {
        public Rolling(Compound.Aggregate statistic, Frame frame, long minSamples) {
            this(statistic, frame, minSamples, false, false);
        }
    }

    /// The first operand at the row whose second operand equals this row's third. Those two number rows from 1.
    record Align() implements WindowOp {}

    /// How an index is read.
    ///
    /// @param fromEnd whether a negative one counts from the end
    /// @param lenient whether one out of range gives null, rather than raising
    record Indexing(boolean fromEnd, boolean lenient) {
        public static final Indexing STRICT = new Indexing(false, false);
    }

    /// The first operand at the index that is the second. A third numbers the values from 1, unless they are all the
    /// partition's rows as they lie.
    ///
    /// @param series if not null, the values, and the indices are the only operand
    /// @param placed whether a further, last operand has the row that an error gives for each index
    record Take(@Nullable ColumnLiteral series, Indexing rule, boolean placed) implements WindowOp {}

    /// At the row that the third operand numbers `n + 1`, the greatest position at which the first operand is `n`. The
    /// second numbers those positions from 1.
    record Invert() implements WindowOp {}

    /// A function with a kernel of its own, which goes through each whole partition in order.
    record Pass(Compound.Window function) implements WindowOp {}
}
