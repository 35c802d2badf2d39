package io.broadhead.expr;

/// How a replacement names the groups of a regular expression.
public enum GroupSyntax {
    /// Arrow's `\1` to `\9`, `\0` for the whole match and `\\` for a backslash.
    BACKSLASH,
    /// Polars' `$1`, `${1}`, `$name` and `${name}`, and `$$` for a dollar sign.
    DOLLAR
}
