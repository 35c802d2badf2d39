package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Roots, exponentials and logarithms. An f32 gives an f32, and any other number an f64.
///
/// Outside its domain a function gives NaN or an infinity, and its `Checked` twin raises. Neither raises on a NaN.
///
/// @param <T> `Expr` or `Series`
public interface ExponentialOps<T> extends Pipeable<T> {
    /// The square root.
    default T sqrt() {
        return call("sqrt");
    }

    /// The square root, which raises below zero.
    default T sqrtChecked() {
        return call("sqrt_checked");
    }

    /// The cube root: `-8` gives `-2.0`.
    default T cbrt() {
        return call("cbrt");
    }

    /// `sqrt(x^2 + y^2)`, which overflows only if the result does: `3` and `4` give `5.0`.
    default T hypot(@Nullable Object other) {
        return call("hypot", other);
    }

    /// The power of e.
    default T exp() {
        return call("exp");
    }

    /// `exp(x) - 1`, which keeps its digits near zero.
    default T expm1() {
        return call("expm1");
    }

    /// The natural logarithm.
    default T log() {
        return call("ln");
    }

    /// `log(x) / log(base)`. Only [#log2] and [#log10] are exact for the powers of their base.
    default T log(@Nullable Object base) {
        return call("logb", base);
    }

    /// The logarithm to base 2.
    default T log2() {
        return call("log2");
    }

    /// The logarithm to base 10.
    default T log10() {
        return call("log10");
    }

    /// `log(1 + x)`, which keeps its digits near zero.
    default T log1p() {
        return call("log1p");
    }

    /// As [#log()], but raises from zero down.
    default T logChecked() {
        return call("ln_checked");
    }

    /// As [#log(Object)], but raises where the value or the base is zero or less.
    default T logChecked(@Nullable Object base) {
        return call("logb_checked", base);
    }

    /// As [#log2], but raises from zero down.
    default T log2Checked() {
        return call("log2_checked");
    }

    /// As [#log10], but raises from zero down.
    default T log10Checked() {
        return call("log10_checked");
    }

    /// As [#log1p], but raises from -1 down.
    default T log1pChecked() {
        return call("log1p_checked");
    }
}
