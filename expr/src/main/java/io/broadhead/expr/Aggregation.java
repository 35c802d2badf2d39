package io.broadhead.expr;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/// The functions that reduce many rows to one value. Their options have Arrow's defaults; the methods of
/// [AggregateOps] set Polars'.
// Options are immutable, though Error Prone cannot tell.
@SuppressWarnings("ImmutableEnumChecker")
public enum Aggregation {
    SUM,
    MIN,
    MAX,
    MEAN,
    /// The values that are not null.
    COUNT,
    /// The rows, null or not.
    LEN,
    NULL_COUNT,
    COUNT_DISTINCT(skipNulls()),
    ANY,
    ALL,
    /// Integers wrap in 64 bits.
    PRODUCT,
    PRODUCT_CHECKED,
    /// A struct of `min` and `max`.
    MIN_MAX,
    FIRST(skipNulls()),
    LAST(skipNulls()),
    /// A struct of `first` and `last`.
    FIRST_LAST(skipNulls()),
    /// The first row's value, null or not.
    ONE,
    /// The index among the rows, from 0, of the first that holds the least value.
    ARG_MIN,
    ARG_MAX,
    VARIANCE(ddof()),
    STDDEV(ddof()),
    SKEW(Option.flag("biased", true)),
    KURTOSIS(Option.flag("biased", true), Option.flag("fisher", true)),
    /// Of the rows where neither argument is null.
    COVARIANCE(ddof()),
    /// Pearson's, of the rows where neither argument is null.
    CORRELATION,
    MEDIAN(skipNans()),
    /// A NaN that is not skipped is the greatest value.
    QUANTILE(Option.fraction("q", 0.5), Option.choice("interpolation", Interpolation.LINEAR), skipNans()),
    /// Arrow's estimate of a quantile, here without error: the linear quantile of the values that are not NaN.
    TDIGEST(Option.fraction("q", 0.5)),
    /// The most frequent value, and the least of those that tie.
    MODE,
    /// A list of every value, nulls included, in order.
    LIST,
    /// A list of the distinct values that are not null, ascending.
    DISTINCT,
    /// A list of the first `k` values of a descending sort.
    TOP_K(Option.atLeast("k", 0, 5)),
    /// A list of the first `k` values of an ascending sort.
    BOTTOM_K(Option.atLeast("k", 0, 5));

    private final FunctionOptions defaults;

    Aggregation(Option... options) {
        defaults = FunctionOptions.of(options);
    }

    private static Option skipNulls() {
        return Option.flag("skip_nulls", true);
    }

    private static Option skipNans() {
        return Option.flag("skip_nans", true);
    }

    private static Option ddof() {
        return Option.atLeast("ddof", 0, 0);
    }

    public FunctionOptions defaults() {
        return defaults;
    }

    /// How many arguments it takes. `len` may also have none.
    public int arity() {
        return this == COVARIANCE || this == CORRELATION ? 2 : 1;
    }

    /// Whether its value depends on the order of the rows.
    public boolean observesOrder() {
        return switch (this) {
            case FIRST, LAST, FIRST_LAST, ONE, ARG_MIN, ARG_MAX, LIST -> true;
            default -> false;
        };
    }

    /// The name in the grammars.
    public String symbol() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Aggregation> ofSymbol(String symbol) {
        return Arrays.stream(values()).filter(f -> f.symbol().equals(symbol)).findFirst();
    }
}
