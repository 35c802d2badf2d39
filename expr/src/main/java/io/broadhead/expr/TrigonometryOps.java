package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The circular and hyperbolic functions, in radians. An f32 gives an f32, and any other number an f64.
///
/// Outside its domain a function gives NaN or an infinity, and its `Checked` twin raises. Neither raises on a NaN.
///
/// @param <T> `Expr` or `Series`
public interface TrigonometryOps<T> extends Pipeable<T> {
    /// The sine.
    default T sin() {
        return call("sin");
    }

    /// As [#sin], but raises on an infinity.
    default T sinChecked() {
        return call("sin_checked");
    }

    /// The cosine.
    default T cos() {
        return call("cos");
    }

    /// As [#cos], but raises on an infinity.
    default T cosChecked() {
        return call("cos_checked");
    }

    /// The tangent.
    default T tan() {
        return call("tan");
    }

    /// As [#tan], but raises on an infinity.
    default T tanChecked() {
        return call("tan_checked");
    }

    /// The cotangent.
    default T cot() {
        return call("cot");
    }

    /// The angle with this sine, from `-pi/2` to `pi/2`.
    default T arcsin() {
        return call("asin");
    }

    /// As [#arcsin], but raises outside `[-1, 1]`.
    default T arcsinChecked() {
        return call("asin_checked");
    }

    /// The angle with this cosine, from 0 to `pi`.
    default T arccos() {
        return call("acos");
    }

    /// As [#arccos], but raises outside `[-1, 1]`.
    default T arccosChecked() {
        return call("acos_checked");
    }

    /// The angle with this tangent, from `-pi/2` to `pi/2`.
    default T arctan() {
        return call("atan");
    }

    /// The angle of the point whose y is this value, from `-pi` to `pi`.
    default T arctan2(@Nullable Object x) {
        return call("atan2", x);
    }

    /// Radians as degrees.
    default T degrees() {
        return call("degrees");
    }

    /// Degrees as radians.
    default T radians() {
        return call("radians");
    }

    /// The hyperbolic sine.
    default T sinh() {
        return call("sinh");
    }

    /// The hyperbolic cosine.
    default T cosh() {
        return call("cosh");
    }

    /// The hyperbolic tangent.
    default T tanh() {
        return call("tanh");
    }

    /// The inverse of [#sinh].
    default T arcsinh() {
        return call("asinh");
    }

    /// The inverse of [#cosh].
    default T arccosh() {
        return call("acosh");
    }

    /// As [#arccosh], but raises below 1.
    default T arccoshChecked() {
        return call("acosh_checked");
    }

    /// The inverse of [#tanh].
    default T arctanh() {
        return call("atanh");
    }

    /// As [#arctanh], but raises unless the value is strictly between -1 and 1.
    default T arctanhChecked() {
        return call("atanh_checked");
    }
}
