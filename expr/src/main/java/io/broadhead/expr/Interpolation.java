package io.broadhead.expr;

/// What a quantile is when it falls between two values.
public enum Interpolation {
    /// The nearer of the two, and the higher when they are as near.
    NEAREST,
    /// The nearer of the two, and the one at an even index when they are as near. Arrow calls this nearest.
    NEAREST_EVEN,
    LOWER,
    HIGHER,
    MIDPOINT,
    LINEAR,
    /// The value whose equal share of the range from 0 to 1 holds the quantile.
    EQUIPROBABLE
}
