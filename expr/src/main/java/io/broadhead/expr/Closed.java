package io.broadhead.expr;

/// Which ends belong to an interval.
public enum Closed {
    LEFT,
    RIGHT,
    BOTH,
    NONE;

    public boolean holdsStart() {
        return this == LEFT || this == BOTH;
    }

    public boolean holdsEnd() {
        return this == RIGHT || this == BOTH;
    }
}
