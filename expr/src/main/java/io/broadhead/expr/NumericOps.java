package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Arithmetic. Integers and decimals raise on overflow, except in the methods named `Wrapping`.
///
/// @param <T> `Expr` or `Series`
public interface NumericOps<T> extends Pipeable<T> {
    default T add(@Nullable Object other) {
        return call("add_checked", other);
    }

    default T sub(@Nullable Object other) {
        return call("subtract_checked", other);
    }

    default T mul(@Nullable Object other) {
        return call("multiply_checked", other);
    }

    /// True division, which gives a float: `7 / 2` is `3.5`.
    default T div(@Nullable Object other) {
        return call("true_divide", other);
    }

    /// Division rounded down: `-7 / 2` is `-4`. An integer divisor of zero gives null.
    default T floorDiv(@Nullable Object other) {
        return call("floor_divide", other);
    }

    /// What [#floorDiv] leaves, with the divisor's sign: `-7 mod 2` is `1`.
    default T mod(@Nullable Object other) {
        return call("floor_mod", other);
    }

    default T neg() {
        return call("negate_checked");
    }

    default T abs() {
        return call("abs_checked");
    }

    default T addWrapping(@Nullable Object other) {
        return call("add", other);
    }

    default T subWrapping(@Nullable Object other) {
        return call("sub", other);
    }

    default T mulWrapping(@Nullable Object other) {
        return call("mul", other);
    }

    default T negWrapping() {
        return call("negate");
    }

    default T absWrapping() {
        return call("abs");
    }

    /// Integers stay integers, and raise on a negative exponent. Decimals give f64.
    default T pow(@Nullable Object exponent) {
        return call("power_checked", exponent);
    }

    default T sqrt() {
        return call("sqrt");
    }

    default T exp() {
        return call("exp");
    }

    /// The natural logarithm.
    default T log() {
        return call("ln");
    }

    /// The nearest whole number, with halves to even: `2.5` gives `2.0`.
    default T round() {
        return call("round_half_to_even");
    }

    /// Keeps so many digits after the point, with halves to even: `round(-2)` of `1250` is `1200`. The type stays.
    default T round(int decimals) {
        return call("round_binary", decimals);
    }

    /// The nearest whole number, with halves away from zero: `2.5` gives `3.0`.
    default T roundHalfAwayFromZero() {
        return call("round");
    }

    default T isNan() {
        return call("is_nan");
    }

    /// Whether the sign is negative, which tells `-0.0` from `0.0`.
    default T signbit() {
        return call("signbit");
    }
}
