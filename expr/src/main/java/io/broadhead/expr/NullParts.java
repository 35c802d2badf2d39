package io.broadhead.expr;

/// What a join of strings does with a part that is null.
public enum NullParts {
    /// The result is null.
    EMIT_NULL,
    /// The part is left out, and its separator too.
    SKIP,
    /// A given text stands for it.
    REPLACE
}
