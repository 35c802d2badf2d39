package io.broadhead.expr;

/// Filling nulls from other rows.
///
/// @param <T> `Expr` or `Series`
public interface FillOps<T> extends Pipeable<T> {
    /// Replaces each null by the last value before it.
    default T forwardFill() {
        return pipe(WindowFunction.FORWARD_FILL.head()::of);
    }

    /// Fills only the nulls within `limit` rows of the value.
    default T forwardFill(long limit) {
        return pipe(WindowFunction.FORWARD_FILL.head().with("limit", limit)::of);
    }

    /// Replaces each null by the first value after it.
    default T backwardFill() {
        return pipe(WindowFunction.BACKWARD_FILL.head()::of);
    }

    /// Fills only the nulls within `limit` rows of the value.
    default T backwardFill(long limit) {
        return pipe(WindowFunction.BACKWARD_FILL.head().with("limit", limit)::of);
    }

    /// Replaces each null as a strategy says.
    default T fillNullWith(FillStrategy strategy) {
        return pipe(WindowFunction.FILL_NULL_WITH.head().with("strategy", strategy)::of);
    }

    /// Fills the nulls between two numbers along a straight line, as f64: `[1, null, null, 7]` gives `[1, 3, 5, 7]`.
    /// Those before the first number and after the last stay.
    default T interpolate() {
        return pipe(WindowFunction.INTERPOLATE.head()::of);
    }

    /// Fills each null between two values of any type with the nearer one, or the later if they are as near.
    default T interpolateNearest() {
        return pipe(WindowFunction.INTERPOLATE.head().with("nearest", true)::of);
    }

    /// As [#interpolate()], with each row at its number or time in `by`, which need not be sorted. `by` is a name, an
    /// expression or a series, and a row where it is null is neither used nor filled.
    default T interpolateBy(Object by) {
        return pipe(self -> WindowFunction.INTERPOLATE_BY.head().of(self, KeyArguments.of(by)));
    }
}
