package io.broadhead.expr;

/// The rank of rows that tie. The examples rank `[5, 5, 9]`.
public enum RankMethod {
    /// `[1.5, 1.5, 3.0]`
    AVERAGE,
    /// `[1, 1, 3]`
    MIN,
    /// `[2, 2, 3]`
    MAX,
    /// `[1, 1, 2]`
    DENSE,
    /// `[1, 2, 3]`, in the order of the rows.
    ORDINAL
}
