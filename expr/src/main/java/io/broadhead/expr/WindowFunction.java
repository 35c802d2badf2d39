package io.broadhead.expr;

import java.util.Arrays;
import java.util.Locale;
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

    FILTER(2, 2),
    DROP_NULLS(1, 1),
    /// The first of each distinct value.
    UNIQUE(1, 1),
    REVERSE(1, 1),
    SORT(1, 1, order()),
    SORT_BY(2, Integer.MAX_VALUE),
    /// A negative offset counts from the end.
    SLICE(1, 1, Option.integer("offset", 0), Option.atLeast("length", 0, Long.MAX_VALUE)),

    /// From 1. An argument only says whose values are counted.
    ROW_NUMBER(0, 1),
    /// The arguments of every rank are sort keys. With `skip_nulls`, a row whose first key is null has no rank.
    RANK(1, Integer.MAX_VALUE, Option.choice("method", RankMethod.MIN), Option.flag("skip_nulls", false)),
    PERCENT_RANK(1, Integer.MAX_VALUE),
    CUME_DIST(1, Integer.MAX_VALUE),
    RANK_QUANTILE(1, Integer.MAX_VALUE),
    RANK_NORMAL(1, Integer.MAX_VALUE),

    IS_FIRST_DISTINCT(1, 1),
    IS_LAST_DISTINCT(1, 1),
    IS_UNIQUE(1, 1),
    IS_DUPLICATED(1, 1),

    /// A second argument fills the rows that have no row `n` before them.
    SHIFT(1, 2, distance()),
    DIFF(1, 1, distance(), wrap()),
    PCT_CHANGE(1, 1, distance()),
    FORWARD_FILL(1, 1, limit()),
    BACKWARD_FILL(1, 1, limit()),

    CUM_SUM(1, 1, reverse(), wrap()),
    CUM_PROD(1, 1, reverse(), wrap()),
    CUM_MIN(1, 1, reverse()),
    CUM_MAX(1, 1, reverse()),
    CUM_COUNT(1, 1, reverse()),
    CUM_MEAN(1, 1, reverse()),

    ROLLING_SUM(Aggregation.SUM, false),
    ROLLING_MEAN(Aggregation.MEAN, false),
    ROLLING_MIN(Aggregation.MIN, false),
    ROLLING_MAX(Aggregation.MAX, false),
    ROLLING_VAR(Aggregation.VARIANCE, false),
    ROLLING_STD(Aggregation.STDDEV, false),
    ROLLING_MEDIAN(Aggregation.MEDIAN, false),
    ROLLING_QUANTILE(Aggregation.QUANTILE, false),
    ROLLING_SUM_BY(Aggregation.SUM, true),
    ROLLING_MEAN_BY(Aggregation.MEAN, true),
    ROLLING_MIN_BY(Aggregation.MIN, true),
    ROLLING_MAX_BY(Aggregation.MAX, true),
    ROLLING_VAR_BY(Aggregation.VARIANCE, true),
    ROLLING_STD_BY(Aggregation.STDDEV, true),
    ROLLING_MEDIAN_BY(Aggregation.MEDIAN, true),
    ROLLING_QUANTILE_BY(Aggregation.QUANTILE, true);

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
        this.fewestArguments = byTime ? 2 : 1;
        this.mostArguments = fewestArguments;
        this.defaults = FunctionOptions.of(
                Stream.concat(window, statistic.defaults().declared().stream()).toArray(Option[]::new));
        this.statistic = statistic;
    }

    private static Option[] order() {
        return new Option[] {
            Option.flag("descending", false),
            Option.flag("nulls_first", false),
            Option.choice("float_order", FloatOrder.IEEE)
        };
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

    public static Optional<WindowFunction> ofSymbol(String symbol) {
        return Arrays.stream(values())
                .filter(function -> function.symbol().equals(symbol))
                .findFirst();
    }
}
