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
    BOTTOM_K(Option.atLeast("k", 0, 5)),
    BITWISE_AND,
    BITWISE_OR,
    BITWISE_XOR,
    /// The value at a quantile, in its own type.
    QUANTILE_VALUE(Option.fraction("q", 0.5), Option.choice("interpolation", Interpolation.NEAREST_EVEN), skipNans()),
    /// The only row's value.
    ITEM(Option.flag("allow_empty", false)),
    /// Of values, their keys, and a literal list of the keys that become fields.
    PIVOT_WIDER(Option.flag("keep_first", false), Option.flag("raise_unexpected", false)),

    // The planner writes the rest in terms of those above.

    /// Its argument is another aggregate, to which it applies Arrow's rules for nulls.
    REQUIRE(skipNulls(), Option.atLeast("min_count", 0, 1)),
    HAS_NULLS,
    APPROX_N_UNIQUE,
    APPROXIMATE_MEDIAN,
    NAN_MIN,
    NAN_MAX,
    ENTROPY(
            Option.number("base", Math.E, "a positive number other than 1", base -> base > 0 && base != 1),
            Option.flag("normalize", true)),
    DOT,
    /// The index of the first row that equals the second argument, or -1.
    INDEX,
    /// The index of the first row that is the same key as the second argument, or null.
    INDEX_OF,
    /// A list of structs of `mode` and `count`.
    MODES(Option.atLeast("n", 0, 1)),
    /// A list of the quantiles that its second argument, a literal list, names.
    QUANTILES(Option.choice("interpolation", Interpolation.LINEAR), skipNans()),
    JOIN_STRINGS(Option.text("separator", ""), Option.flag("ignore_nulls", true));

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
        return switch (this) {
            case COVARIANCE, CORRELATION, DOT, INDEX, INDEX_OF, QUANTILES -> 2;
            case PIVOT_WIDER -> 3;
            default -> 1;
        };
    }

    /// Whether its value depends on the order of the rows.
    public boolean observesOrder() {
        return switch (this) {
            case FIRST, LAST, FIRST_LAST, ONE, ARG_MIN, ARG_MAX, LIST, PIVOT_WIDER, INDEX, INDEX_OF, JOIN_STRINGS ->
                true;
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
