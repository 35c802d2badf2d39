package io.broadhead.expr;

/// What a wall time stands for when the clocks show it twice, because they were set back.
public enum Ambiguous {
    RAISE,
    EARLIEST,
    LATEST,
    NULL
}
