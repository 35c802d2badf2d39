package io.broadhead.expr;

/// The resolution of a timestamp, a time or a duration.
public enum TimeUnit {
    SECOND("s", 0),
    MILLISECOND("ms", 3),
    MICROSECOND("us", 6),
    NANOSECOND("ns", 9);

    private final String symbol;
    private final int digits;

    TimeUnit(String symbol, int digits) {
        this.symbol = symbol;
        this.digits = digits;
    }

    /// The name in the grammar: `s`, `ms`, `us` or `ns`.
    public String symbol() {
        return symbol;
    }

    /// The decimal digits after the second.
    public int digits() {
        return digits;
    }

    public long perSecond() {
        return Math.powExact(10L, digits);
    }
}
