package io.broadhead.expr;

/// The order in which distinct values are listed.
public enum DistinctOrder {
    FIRST_APPEARANCE,
    /// Ascending, with NaN and then null last.
    SORTED,
    /// The most frequent first, and those that tie by first appearance.
    FREQUENCY
}
