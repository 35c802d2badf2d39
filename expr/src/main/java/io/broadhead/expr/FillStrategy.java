package io.broadhead.expr;

/// What takes the place of a null.
public enum FillStrategy {
    /// The last value before it.
    FORWARD,
    /// The first value after it.
    BACKWARD,
    MIN,
    MAX,
    /// The mean, which makes any number an f64.
    MEAN,
    /// 0, or false.
    ZERO,
    /// 1, or true.
    ONE
}
