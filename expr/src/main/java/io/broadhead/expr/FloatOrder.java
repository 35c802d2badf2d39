package io.broadhead.expr;

/// Where a sort puts NaN and the two zeros.
public enum FloatOrder {
    /// The zeros tie, and NaN lies between the numbers and the nulls in both directions.
    IEEE,
    /// IEEE 754's total order: `-NaN < -inf < -0.0 < 0.0 < inf < NaN`.
    TOTAL,
    /// The zeros tie, and NaN is greater than infinity.
    NAN_LARGEST
}
