package io.broadhead.expr;

/// The classes of floats. They take integers and decimals too, which are always finite. A null gives null.
///
/// @param <T> `Expr` or `Series`
public interface FloatOps<T> extends Pipeable<T> {
    /// Whether the value is NaN.
    default T isNan() {
        return call("is_nan");
    }

    /// Whether the value is anything but NaN.
    default T isNotNan() {
        return pipe(self -> self.isNan().not());
    }

    /// Whether the value is neither infinite nor NaN.
    default T isFinite() {
        return call("is_finite");
    }

    /// Whether the value is an infinity of either sign.
    default T isInfinite() {
        return call("is_inf");
    }

    /// Whether the sign is negative, which tells `-0.0` from `0.0`.
    default T signbit() {
        return call("signbit");
    }
}
