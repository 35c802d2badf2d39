package io.broadhead.expr;

/// Which of the entries with one key a map gives.
public enum Occurrence {
    FIRST,
    LAST,
    /// A list of their values.
    ALL
}
