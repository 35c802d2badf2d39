package io.broadhead.expr;

/// What a wall time stands for when the clocks skip it.
public enum Nonexistent {
    RAISE,
    /// The last instant before they jump.
    EARLIEST,
    /// The instant at which they jump.
    LATEST,
    NULL
}
