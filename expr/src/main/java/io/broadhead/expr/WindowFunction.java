package io.broadhead.expr;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions whose value at a row depends on other rows, and those that drop or reorder a column's
/// values.
///
/// Each works within a group of `agg`, a partition of `over`, or else the whole frame.
// Options are immutable, though Error Prone cannot tell.
@SuppressWarnings("ImmutableEnumChecker")
public enum WindowFunction {
    /// Its first argument, computed within each partition. The others are partition keys, or [#ORDER_BY] keys.
    OVER(1, Integer.MAX_VALUE),
    /// Makes its argument a sort key of [#OVER], [#SORT_BY] or a rank.
    ORDER_BY(1, 1, order()),

    /// With `emit_null`, a null condition gives a null rather than dropping its row.
    FILTER(2, 2, Option.flag("emit_null", false)),
    DROP_NULLS(1, 1),
    DROP_NANS(1, 1),
    /// The first of each distinct value.
    UNIQUE(1, 1, distinctOrder()),
    UNIQUE_COUNTS(1, 1),
    /// A struct of each distinct value and its `count`.
    VALUE_COUNTS(1, 1, distinctOrder()),
    RLE(1, 1),
    REVERSE(1, 1),
    SORT(1, 1, order()),
    SORT_BY(2, Integer.MAX_VALUE),
    /// A negative offset counts from the end.
    SLICE(1, 1, Option.integer("offset", 0), Option.atLeast("length", 0, Long.MAX_VALUE)),
    SHUFFLE(1, 1, Option.integer("seed", 0)),
    SAMPLE(1, 1, sample(Option.atLeast("n", 0, 1))),
    SAMPLE_FRACTION(
            1, 1, sample(Option.number("fraction", 1, "a number from 0 up", share -> share >= 0 && share < 1e18))),

    /// Of values and indices.
    GATHER(2, 2, Option.flag("null_on_oob", false)),
    TAKE(2, 2),
    GATHER_EVERY(1, 1, Option.atLeast("n", 1, 1), Option.atLeast("offset", 0, 0)),
    SCATTER(2, 2, maxIndex()),
    INVERSE_PERMUTATION(1, 1, maxIndex()),
    /// Of values, a mask and replacements.
    REPLACE_WITH_MASK(3, 3),
    ARG_SORT(1, 1, order()),
    PARTITION_NTH(1, 1, order(Option.atLeast("n", 0, 0))),
    ARG_UNIQUE(1, 1),
    ARG_TRUE(1, 1),
    INDICES_NONZERO(1, 1),

    /// From a single start up to a single end.
    INT_RANGE(2, 2, new Option("step", 1L, "an integer other than 0", step -> (Long) step != 0, List.of())),
    /// Of a single value and a single count.
    REPEAT(2, 2),
    APPEND(2, 2),
    EXTEND_CONSTANT(2, 2, Option.atLeast("n", 0, 1)),
    EXPLODE(1, 1),
    /// The elements of lists, with nothing for one that has none.
    LIST_FLATTEN(1, 1),
    /// For each element of some lists, the index of its list.
    LIST_PARENT_INDICES(1, 1),

    /// Of numbers, a literal list of breaks, and perhaps one of labels.
    CUT(2, 3, leftClosed()),
    QCUT(2, 3, leftClosed()),
    /// A second argument lists the edges, and takes the place of `bins`.
    HIST(1, 2, Option.atLeast("bins", 1, 10), Option.flag("include_breakpoint", false)),
    WINSORIZE(1, 1, Option.fraction("lower_limit", 0), Option.fraction("upper_limit", 1)),

    DICTIONARY_CODES(1, 1, distinctOrder(), Option.flag("encode_nulls", false)),
    DICTIONARY_ENCODE(1, 1),
    DICTIONARY_DECODE(1, 1),
    RUN_END_ENCODE(1, 1),
    RUN_END_DECODE(1, 1),

    /// From 1. An argument only says whose values are counted.
    ROW_NUMBER(0, 1),
    /// The arguments of every rank are sort keys. With `skip_nulls`, a row whose first key is null has no rank.
    RANK(1, Integer.MAX_VALUE, Option.choice("method", RankMethod.MIN), Option.flag("skip_nulls", false)),
    PERCENT_RANK(1, Integer.MAX_VALUE),
    CUME_DIST(1, Integer.MAX_VALUE),
    RANK_QUANTILE(1, Integer.MAX_VALUE),
    RANK_NORMAL(1, Integer.MAX_VALUE, Option.flag("float32", false)),

    IS_FIRST_DISTINCT(1, 1),
    IS_LAST_DISTINCT(1, 1),
    IS_UNIQUE(1, 1),
    IS_DUPLICATED(1, 1),
    OCCURRENCES(1, 1),
    RLE_ID(1, 1),
    PEAK_MIN(1, 1),
    PEAK_MAX(1, 1),

    /// A second argument fills the rows that have no row `n` before them.
    SHIFT(1, 2, distance()),
    DIFF(1, 1, distance(), wrap()),
    PCT_CHANGE(1, 1, distance()),
    FORWARD_FILL(1, 1, limit()),
    BACKWARD_FILL(1, 1, limit()),
    FILL_NULL_WITH(1, 1, Option.choice("strategy", FillStrategy.FORWARD)),
    INTERPOLATE(1, 1, Option.flag("nearest", false)),
    INTERPOLATE_BY(2, 2),

    /// A second argument is a start, here and in the next three.
    CUM_SUM(1, 2, reverse(), wrap(), skipNulls()),
    CUM_PROD(1, 2, reverse(), wrap(), skipNulls()),
    CUM_MIN(1, 2, reverse(), skipNulls()),
    CUM_MAX(1, 2, reverse(), skipNulls()),
    CUM_COUNT(1, 1, reverse()),
    CUM_MEAN(1, 1, reverse(), skipNulls()),

    EWM_MEAN(1, 1, decay()),
    EWM_VAR(1, 1, decay(Option.flag("bias", false))),
    EWM_STD(1, 1, decay(Option.flag("bias", false))),
    EWM_MEAN_BY(2, 2, Option.text("half_life", "")),

    ROLLING_SUM(Aggregation.SUM, false),
    ROLLING_MEAN(Aggregation.MEAN, false),
    ROLLING_MIN(Aggregation.MIN, false),
    ROLLING_MAX(Aggregation.MAX, false),
    ROLLING_VAR(Aggregation.VARIANCE, false),
    ROLLING_STD(Aggregation.STDDEV, false),
    ROLLING_MEDIAN(Aggregation.MEDIAN, false),
    ROLLING_QUANTILE(Aggregation.QUANTILE, false),
    ROLLING_SKEW(Aggregation.SKEW, false),
    ROLLING_KURTOSIS(Aggregation.KURTOSIS, false),
    ROLLING_COV(Aggregation.COVARIANCE, false),
    ROLLING_CORR(Aggregation.CORRELATION, false),
    ROLLING_SUM_BY(Aggregation.SUM, true),
    ROLLING_MEAN_BY(Aggregation.MEAN, true),
    ROLLING_MIN_BY(Aggregation.MIN, true),
    ROLLING_MAX_BY(Aggregation.MAX, true),
    ROLLING_VAR_BY(Aggregation.VARIANCE, true),
    ROLLING_STD_BY(Aggregation.STDDEV, true),
    ROLLING_MEDIAN_BY(Aggregation.MEDIAN, true),
    ROLLING_QUANTILE_BY(Aggregation.QUANTILE, true);

    private static final Map<String, WindowFunction> BY_SYMBOL = new HashMap<>();

    static {
        for (WindowFunction function : values()) {
            BY_SYMBOL.put(function.symbol(), function);
        }
    }

    private final int fewestArguments;
    private final int mostArguments;
    private final FunctionOptions defaults;
    private final @Nullable Aggregation statistic;

    WindowFunction(int fewestArguments, int mostArguments, Option... options) {
        this.fewestArguments = fewestArguments;
        this.mostArguments = mostArguments;
        this.defaults = FunctionOptions.of(options);
        this.statistic = null;
    }

    /// A rolling function has its window's options, and then its statistic's. A `min_samples` of 0 asks for a
    /// whole window of rows.
    WindowFunction(Aggregation statistic, boolean byTime) {
        Stream<Option> window = byTime
                ? Stream.of(
                        Option.text("period", ""),
                        Option.choice("closed", Closed.RIGHT),
                        Option.atLeast("min_samples", 1, 1))
                : Stream.of(
                        Option.atLeast("size", 1, 1),
                        Option.atLeast("min_samples", 0, 0),
                        Option.flag("center", false));
        this.fewestArguments = statistic.arity() + (byTime ? 1 : 0);
        this.mostArguments = fewestArguments;
        this.defaults = FunctionOptions.of(
                Stream.concat(window, statistic.defaults().declared().stream()).toArray(Option[]::new));
        this.statistic = statistic;
    }

    private static Option[] order(Option... more) {
        return before(
                more,
                Option.flag("descending", false),
                Option.flag("nulls_first", false),
                Option.choice("float_order", FloatOrder.IEEE));
    }

    private static Option[] sample(Option size) {
        return new Option[] {
            size, Option.flag("with_replacement", false), Option.flag("shuffle", false), Option.integer("seed", 0)
        };
    }

    private static Option[] decay(Option... more) {
        return before(
                more,
                Option.number("alpha", 0.5, "a number above 0 and up to 1", alpha -> alpha > 0 && alpha <= 1),
                Option.flag("adjust", true),
                Option.atLeast("min_samples", 0, 1),
                Option.flag("ignore_nulls", false));
    }

    private static Option[] before(Option[] last, Option... first) {
        return Stream.concat(Stream.of(first), Stream.of(last)).toArray(Option[]::new);
    }

    private static Option distinctOrder() {
        return Option.choice("order", DistinctOrder.FIRST_APPEARANCE);
    }

    /// A negative one asks for as many results as indices.
    private static Option maxIndex() {
        return Option.integer("max_index", -1);
    }

    private static Option leftClosed() {
        return Option.flag("left_closed", false);
    }

    private static Option skipNulls() {
        return Option.flag("skip_nulls", true);
    }

    private static Option distance() {
        return Option.integer("n", 1);
    }

    private static Option limit() {
        return Option.atLeast("limit", 0, Long.MAX_VALUE);
    }

    private static Option reverse() {
        return Option.flag("reverse", false);
    }

    /// With this set the result has its argument's type, and an integer wraps.
    private static Option wrap() {
        return Option.flag("wrap", false);
    }

    public FunctionOptions defaults() {
        return defaults;
    }

    /// What a rolling function computes of each window, and null for any other function.
    public @Nullable Aggregation statistic() {
        return statistic;
    }

    /// This function with its default options.
    public Compound.Window head() {
        return new Compound.Window(this, defaults);
    }

    void checkArguments(int count) {
        if (count < fewestArguments || count > mostArguments) {
            String range = mostArguments == fewestArguments
                    ? ""
                    : mostArguments == Integer.MAX_VALUE ? " or more" : " or " + mostArguments;
            throw new InvalidQueryException(symbol() + " takes " + fewestArguments + range
                    + (mostArguments == 1 ? " argument" : " arguments") + ", not " + count);
        }
    }

    /// The name in the grammars.
    public String symbol() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// It also knows those of Arrow's names that mean the same.
    public static Optional<WindowFunction> ofSymbol(String symbol) {
        return Optional.ofNullable(
                switch (symbol) {
                    case "drop_null" -> DROP_NULLS;
                    case "fill_null_forward" -> FORWARD_FILL;
                    case "fill_null_backward" -> BACKWARD_FILL;
                    default -> BY_SYMBOL.get(symbol);
                });
    }
}
