package io.broadhead.expr;

/// Which way a value between two candidates goes. These are Arrow's ten modes, in Arrow's order.
public enum RoundMode {
    /// To the lower one, as `floor` does.
    DOWN,
    /// To the higher one, as `ceil` does.
    UP,
    /// To the one of smaller magnitude, as `trunc` does.
    TOWARDS_ZERO,
    /// To the one of greater magnitude.
    TOWARDS_INFINITY,
    /// To the nearer one, and from halfway to the lower.
    HALF_DOWN,
    /// To the nearer one, and from halfway to the higher: `-2.5` gives `-2`.
    HALF_UP,
    /// To the nearer one, and from halfway towards zero.
    HALF_TOWARDS_ZERO,
    /// To the nearer one, and from halfway away from zero: `-2.5` gives `-3`.
    HALF_TOWARDS_INFINITY,
    /// To the nearer one, and from halfway to the even one.
    HALF_TO_EVEN,
    /// To the nearer one, and from halfway to the odd one.
    HALF_TO_ODD
}
