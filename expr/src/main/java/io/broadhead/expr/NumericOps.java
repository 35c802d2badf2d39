package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Arithmetic. Integers and decimals raise on overflow, except where a method says that it wraps.
///
/// @param <T> `Expr` or `Series`
public interface NumericOps<T> extends Pipeable<T> {
    /// The sum.
    default T add(@Nullable Object other) {
        return call("add_checked", other);
    }

    /// The difference.
    default T sub(@Nullable Object other) {
        return call("subtract_checked", other);
    }

    /// The product. Decimals add their scales.
    default T mul(@Nullable Object other) {
        return call("multiply_checked", other);
    }

    /// True division, which gives a float: `7 / 2` is `3.5`.
    default T div(@Nullable Object other) {
        return call("true_divide", other);
    }

    /// Division rounded down: `-7 / 2` is `-4`. An integer or decimal divisor of zero gives null.
    default T floorDiv(@Nullable Object other) {
        return call("floor_divide", other);
    }

    /// What [#floorDiv] leaves, with the divisor's sign: `-7 mod 2` is `1`.
    default T mod(@Nullable Object other) {
        return call("floor_mod", other);
    }

    /// Division that truncates integers: `-7 / 2` is `-3`. An integer divisor of zero gives null, and the least integer
    /// over -1 wraps.
    default T divide(@Nullable Object other) {
        return call("div", other);
    }

    /// As [#divide], but raises on overflow and on a divisor of zero, for floats too.
    default T divideChecked(@Nullable Object other) {
        return call("divide_checked", other);
    }

    /// What a truncated quotient leaves, with the dividend's sign, as Java's `%` gives it: `-7 modulo 2` is `-1`.
    default T modulo(@Nullable Object other) {
        return call("modulo", other);
    }

    /// The opposite.
    default T neg() {
        return call("negate_checked");
    }

    /// The magnitude.
    default T abs() {
        return call("abs_checked");
    }

    /// As [#add], but integers wrap.
    default T addWrapping(@Nullable Object other) {
        return call("add", other);
    }

    /// As [#sub], but integers wrap.
    default T subWrapping(@Nullable Object other) {
        return call("sub", other);
    }

    /// As [#mul], but integers wrap.
    default T mulWrapping(@Nullable Object other) {
        return call("mul", other);
    }

    /// As [#neg], but integers wrap.
    default T negWrapping() {
        return call("negate");
    }

    /// As [#abs], but the least integer stays as it is.
    default T absWrapping() {
        return call("abs");
    }

    /// Integers stay integers, and raise on a negative exponent. Decimals give f64.
    default T pow(@Nullable Object exponent) {
        return call("power_checked", exponent);
    }

    /// As [#pow], but integers wrap.
    default T powWrapping(@Nullable Object exponent) {
        return call("power", exponent);
    }

    /// -1, 0 or 1, in the value's own type, or as an i32 for a decimal. A NaN and `-0.0` stay as they are.
    default T sign() {
        return call("sign");
    }
}
