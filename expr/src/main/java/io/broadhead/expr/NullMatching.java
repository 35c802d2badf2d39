package io.broadhead.expr;

/// What a lookup makes of nulls. `indexIn` tells only the first from the others, which all give null for a null.
public enum NullMatching {
    /// A null is found if the set has one.
    MATCH,
    /// A null is never found.
    SKIP,
    /// A null gives null.
    EMIT_NULL,
    /// A null gives null, and so does a value that is not found if the set has a null, as in SQL.
    INCONCLUSIVE
}
