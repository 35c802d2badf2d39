package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// How a running aggregate runs: `CumulativeOptions.defaults().withStart(100).withSkipNulls(false)`.
///
/// @param start a value that comes before the first, or null for none
/// @param skipNulls whether the aggregate goes on after a null. Otherwise every later row is null too
/// @param reverse whether it runs from the last row
/// @param wrap whether a sum or a product of integers keeps their type and wraps
public record CumulativeOptions(@Nullable Object start, boolean skipNulls, boolean reverse, boolean wrap) {
    public static CumulativeOptions defaults() {
        return new CumulativeOptions(null, true, false, false);
    }

    public CumulativeOptions withStart(@Nullable Object value) {
        return new CumulativeOptions(value, skipNulls, reverse, wrap);
    }

    public CumulativeOptions withSkipNulls(boolean skips) {
        return new CumulativeOptions(start, skips, reverse, wrap);
    }

    public CumulativeOptions withReverse(boolean backwards) {
        return new CumulativeOptions(start, skipNulls, backwards, wrap);
    }

    public CumulativeOptions withWrap(boolean wraps) {
        return new CumulativeOptions(start, skipNulls, reverse, wraps);
    }

    Expr call(WindowFunction function, Expr values) {
        Compound.Window plain = function.head().with("reverse", reverse).with("skip_nulls", skipNulls);
        Compound.Window head = wrap ? plain.with("wrap", true) : plain;
        return start == null ? head.of(values) : head.of(values, Exprs.lit(start));
    }
}
