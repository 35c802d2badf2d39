package io.broadhead.expr;

/// All the methods of [Expr] and `Series` that give a column.
///
/// @param <T> `Expr` or `Series`
public interface ColumnOps<T>
        extends NumericOps<T>,
                RoundingOps<T>,
                ExponentialOps<T>,
                TrigonometryOps<T>,
                FloatOps<T>,
                HashOps<T>,
                CompareOps<T>,
                HorizontalOps<T>,
                ConstructorOps<T>,
                SetOps<T>,
                CastOps<T>,
                LogicOps<T>,
                BitOps<T>,
                NullOps<T>,
                FillOps<T>,
                NestedOps<T>,
                ArrangeOps<T>,
                IndexOps<T>,
                DistinctOps<T>,
                BinningOps<T>,
                SmoothingOps<T>,
                WindowOps<T>,
                CumulativeOps<T>,
                RollingOps<T> {
    /// The methods on strings.
    default StringOps<T> str() {
        return this::pipe;
    }

    /// The methods on bytes.
    default BinaryOps<T> bin() {
        return this::pipe;
    }

    /// The methods on dates, times, timestamps, durations and intervals.
    default TemporalOps<T> dt() {
        return this::pipe;
    }
}
