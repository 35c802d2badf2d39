package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Comparisons. They give null where an operand is null, and follow IEEE 754: NaN equals nothing.
///
/// @param <T> `Expr` or `Series`
public interface CompareOps<T> extends Pipeable<T> {
    /// Whether the value equals `other`. `eq(null)` is null: see [#eqMissing].
    default T eq(@Nullable Object other) {
        return call("eq", other);
    }

    /// Whether the value differs from `other`, as a NaN does from everything.
    default T ne(@Nullable Object other) {
        return call("ne", other);
    }

    /// Whether the value is less than `other`.
    default T lt(@Nullable Object other) {
        return call("lt", other);
    }

    /// Whether the value is at most `other`.
    default T le(@Nullable Object other) {
        return call("le", other);
    }

    /// Whether the value is greater than `other`.
    default T gt(@Nullable Object other) {
        return call("gt", other);
    }

    /// Whether the value is at least `other`.
    default T ge(@Nullable Object other) {
        return call("ge", other);
    }

    /// As [#eq], but null equals null and nothing else, so the result is never null.
    default T eqMissing(@Nullable Object other) {
        return call("eq_missing", other);
    }

    /// The opposite of [#eqMissing].
    default T neMissing(@Nullable Object other) {
        return call("ne_missing", other);
    }

    /// Whether the value lies from `low` to `high`, both included.
    default T isBetween(@Nullable Object low, @Nullable Object high) {
        return isBetween(low, high, Closed.BOTH);
    }

    /// Whether the value lies between `low` and `high`, or at an end that is closed.
    default T isBetween(@Nullable Object low, @Nullable Object high, Closed closed) {
        return pipe(self -> (closed.holdsStart() ? self.ge(low) : self.gt(low))
                .and(closed.holdsEnd() ? self.le(high) : self.lt(high)));
    }

    /// Whether two numbers differ by at most a billionth of the larger.
    default T isClose(@Nullable Object other) {
        return call("is_close", other);
    }

    /// Whether two numbers differ by at most `absolute`, or `relative` times the larger. Infinities must be equal.
    default T isClose(@Nullable Object other, double absolute, double relative, boolean nansEqual) {
        return call(
                new Compound.Call("is_close")
                        .with("abs_tol", absolute)
                        .with("rel_tol", relative)
                        .with("nans_equal", nansEqual),
                other);
    }

    /// `low` where the value is less, `high` where it is greater, and else the value, even if it is NaN. A null is no
    /// bound, so `clip(0, null)` only raises what is negative.
    default T clip(@Nullable Object low, @Nullable Object high) {
        return call("clip", low, high);
    }

    /// The lesser of two values in each row. A null is skipped, and so is a NaN beside a number.
    default T minElementWise(@Nullable Object other) {
        return minElementWise(other, true);
    }

    /// The lesser of two values, or null where either is unless nulls are skipped.
    default T minElementWise(@Nullable Object other, boolean skipNulls) {
        return call(new Compound.Call("min_element_wise").with("skip_nulls", skipNulls), other);
    }

    /// The greater of two values in each row. A null is skipped, and so is a NaN beside a number.
    default T maxElementWise(@Nullable Object other) {
        return maxElementWise(other, true);
    }

    /// The greater of two values, or null where either is unless nulls are skipped.
    default T maxElementWise(@Nullable Object other, boolean skipNulls) {
        return call(new Compound.Call("max_element_wise").with("skip_nulls", skipNulls), other);
    }
}
