package io.broadhead.expr;

/// Which of the rows with equal keys `unique` keeps.
public enum Keep {
    FIRST,
    LAST,
    /// Only rows whose keys no other row has.
    NONE
}
