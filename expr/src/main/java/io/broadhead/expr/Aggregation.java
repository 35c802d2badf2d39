package io.broadhead.expr;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/// The functions that reduce many rows to one value.
public enum Aggregation {
    SUM,
    MIN,
    MAX,
    MEAN,
    /// The values that are not null.
    COUNT,
    /// The rows, null or not.
    LEN;

    /// The name in the grammars.
    public String symbol() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Aggregation> ofSymbol(String symbol) {
        return Arrays.stream(values()).filter(f -> f.symbol().equals(symbol)).findFirst();
    }
}
