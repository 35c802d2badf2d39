package io.broadhead.property.columns;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Option;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.WindowFunction;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Draws one call of an aggregate or a window function, with any options, and a table that suits it.
///
/// The functions' arguments are spelled as letters:
///
/// | Letter | Argument |
/// |---|---|
/// | `x`, `y` | Columns of the function's kind of type |
/// | `v` | One value of that type |
/// | `k` | `x` as a sort key |
/// | `o` | A sort key of another column |
/// | `m` | Booleans |
/// | `i` | Indices, which are mostly in range |
/// | `t` | Dates or integers |
/// | `c` | One small integer |
/// | `b`, `q`, `l` | Literal lists of two breaks, two quantiles and three labels |
public final class ColumnCall {
    private static final List<DataType> INTEGERS =
            List.of(DataType.INT8, DataType.INT32, DataType.INT64, DataType.UINT16, DataType.UINT64);
    private static final List<DataType> PLAIN = plus(INTEGERS, DataType.FLOAT32, DataType.FLOAT64, DataType.FLOAT64);
    private static final List<DataType> NUMBERS =
            plus(PLAIN, DataType.decimal(9, 2), DataType.decimal(30, 1), DataType.dictionary(DataType.INT16));
    private static final List<DataType> SUMMABLE = plus(NUMBERS, DataType.BOOLEAN);
    private static final List<DataType> FLAT = plus(
            SUMMABLE,
            DataType.STRING,
            DataType.dictionary(DataType.STRING),
            DataType.BINARY,
            DataType.DATE,
            DataType.timestamp(TimeUnit.MICROSECOND, "Europe/Berlin"),
            DataType.time(TimeUnit.MICROSECOND),
            DataType.duration(TimeUnit.MILLISECOND),
            DataType.decimal256(50, 2));
    private static final List<DataType> LISTS = List.of(DataType.list(DataType.INT32), DataType.list(DataType.STRING));
    private static final List<DataType> ANY = plus(
            FLAT,
            DataType.INTERVAL,
            DataType.list(DataType.STRING),
            DataType.struct(Schema.of(List.of("a", "b"), List.of(DataType.INT8, DataType.list(DataType.INT32)))));

    /// @param arguments the ways to call it
    private record Shape(List<DataType> types, String... arguments) {}

    private final Dice dice;
    private final Compound.Head function;
    private final Shape shape;
    private final DataType times;
    private UnaryOperator<Expr> before;

    public ColumnCall(Enum<?> function, Dice dice) {
        this.dice = dice;
        this.function = function instanceof WindowFunction window
                ? window.head()
                : new Compound.Aggregate((Aggregation) function);
        this.shape = function instanceof WindowFunction window ? shape(window) : shape((Aggregation) function);
        this.times = dice.oneIn(2) ? DataType.DATE : DataType.INT32;
        this.before = dice.oneIn(2)
                ? UnaryOperator.identity()
                : dice.<UnaryOperator<Expr>>pick(List.of(
                        Expr::reverse,
                        values -> values.filter(col("keep")),
                        values -> values.sortBy(Exprs.desc("order")).tail(9),
                        values -> values.append(values.head(3)),
                        values -> values.gather(col("i").filter(col("keep")), true)));
    }

    private static List<DataType> plus(List<DataType> types, DataType... more) {
        return Stream.concat(types.stream(), Stream.of(more)).toList();
    }

    private static Shape shape(WindowFunction function) {
        return switch (function) {
            case OVER, ORDER_BY, SHUFFLE, SAMPLE, SAMPLE_FRACTION ->
                throw new IllegalArgumentException("no call alone of " + function);
            case DROP_NULLS,
                    REVERSE,
                    SLICE,
                    GATHER_EVERY,
                    ROW_NUMBER,
                    FORWARD_FILL,
                    BACKWARD_FILL,
                    CUM_COUNT,
                    DICTIONARY_DECODE,
                    RUN_END_DECODE -> new Shape(ANY, "x");
            case UNIQUE,
                    UNIQUE_COUNTS,
                    VALUE_COUNTS,
                    RLE,
                    RLE_ID,
                    SORT,
                    ARG_SORT,
                    PARTITION_NTH,
                    ARG_UNIQUE,
                    DICTIONARY_CODES,
                    DICTIONARY_ENCODE,
                    RUN_END_ENCODE,
                    IS_FIRST_DISTINCT,
                    IS_LAST_DISTINCT,
                    IS_UNIQUE,
                    IS_DUPLICATED,
                    OCCURRENCES,
                    PEAK_MIN,
                    PEAK_MAX,
                    ROLLING_MIN,
                    ROLLING_MAX -> new Shape(FLAT, "x");
            case DROP_NANS, DIFF -> new Shape(PLAIN, "x");
            case WINSORIZE, FILL_NULL_WITH, INTERPOLATE, PCT_CHANGE -> new Shape(NUMBERS, "x");
            case INDICES_NONZERO,
                    CUM_MEAN,
                    EWM_MEAN,
                    EWM_VAR,
                    EWM_STD,
                    ROLLING_SUM,
                    ROLLING_MEAN,
                    ROLLING_VAR,
                    ROLLING_STD,
                    ROLLING_MEDIAN,
                    ROLLING_QUANTILE,
                    ROLLING_SKEW,
                    ROLLING_KURTOSIS -> new Shape(SUMMABLE, "x");
            case FILTER -> new Shape(ANY, "xm");
            case SORT_BY -> new Shape(ANY, "xo");
            case GATHER -> new Shape(ANY, "xi", "xc");
            case TAKE, SCATTER -> new Shape(ANY, "xi");
            case INVERSE_PERMUTATION -> new Shape(INTEGERS, "i");
            case REPLACE_WITH_MASK -> new Shape(ANY, "xmy");
            case ARG_TRUE -> new Shape(INTEGERS, "m");
            case INT_RANGE -> new Shape(INTEGERS, "cc");
            case REPEAT -> new Shape(ANY, "vc");
            case APPEND -> new Shape(ANY, "xy");
            case EXTEND_CONSTANT -> new Shape(ANY, "xv");
            case EXPLODE, LIST_FLATTEN, LIST_PARENT_INDICES -> new Shape(LISTS, "x");
            case CUT -> new Shape(NUMBERS, "xb", "xbl");
            case QCUT -> new Shape(INTEGERS, "xq", "xql");
            case HIST -> new Shape(PLAIN, "x", "xb");
            case RANK, PERCENT_RANK, CUME_DIST, RANK_QUANTILE, RANK_NORMAL -> new Shape(FLAT, "k");
            case SHIFT -> new Shape(ANY, "x", "xv");
            case CUM_SUM -> new Shape(SUMMABLE, "x", "xv");
            case CUM_PROD -> new Shape(PLAIN, "x", "xv");
            case CUM_MIN, CUM_MAX -> new Shape(FLAT, "x", "xv");
            case ROLLING_COV, ROLLING_CORR -> new Shape(NUMBERS, "xy");
            case ROLLING_MIN_BY, ROLLING_MAX_BY -> new Shape(FLAT, "xt");
            case INTERPOLATE_BY,
                    EWM_MEAN_BY,
                    ROLLING_SUM_BY,
                    ROLLING_MEAN_BY,
                    ROLLING_VAR_BY,
                    ROLLING_STD_BY,
                    ROLLING_MEDIAN_BY,
                    ROLLING_QUANTILE_BY -> new Shape(NUMBERS, "xt");
        };
    }

    private static Shape shape(Aggregation function) {
        return switch (function) {
            case COUNT, LEN, NULL_COUNT, FIRST, LAST, FIRST_LAST, ONE, ITEM, HAS_NULLS -> new Shape(ANY, "x");
            case MIN,
                    MAX,
                    MIN_MAX,
                    ARG_MIN,
                    ARG_MAX,
                    COUNT_DISTINCT,
                    APPROX_N_UNIQUE,
                    MODE,
                    MODES,
                    LIST,
                    DISTINCT,
                    TOP_K,
                    BOTTOM_K,
                    QUANTILE_VALUE,
                    NAN_MIN,
                    NAN_MAX -> new Shape(FLAT, "x");
            case SUM,
                    MEAN,
                    PRODUCT,
                    PRODUCT_CHECKED,
                    VARIANCE,
                    STDDEV,
                    SKEW,
                    KURTOSIS,
                    MEDIAN,
                    QUANTILE,
                    TDIGEST,
                    APPROXIMATE_MEDIAN -> new Shape(SUMMABLE, "x");
            case ANY, ALL -> new Shape(INTEGERS, "m");
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> new Shape(plus(INTEGERS, DataType.BOOLEAN), "x");
            case COVARIANCE, CORRELATION -> new Shape(NUMBERS, "xy");
            case DOT ->
                new Shape(
                        List.of(DataType.INT8, DataType.UINT32, DataType.INT64, DataType.FLOAT32, DataType.FLOAT64),
                        "xy");
            case ENTROPY -> new Shape(List.of(DataType.UINT8, DataType.INT32, DataType.FLOAT64), "x");
            case INDEX, INDEX_OF -> new Shape(FLAT, "xv");
            case QUANTILES -> new Shape(NUMBERS, "xq");
            case JOIN_STRINGS -> new Shape(List.of(DataType.STRING, DataType.dictionary(DataType.STRING)), "x");
            case PIVOT_WIDER -> new Shape(FLAT, "xil");
            case REQUIRE -> new Shape(PLAIN, "a");
        };
    }

    /// The table, whose column `g` makes a few groups. It has a row unless it `mayBeEmpty`.
    Rows rows(boolean mayBeEmpty) {
        DataType type = dice.pick(shape.types);
        int count = dice.oneIn(4) ? dice.between(mayBeEmpty ? 0 : 1, 3) : dice.between(4, 70);
        Schema schema = Schema.of(
                List.of("x", "y", "m", "keep", "order", "t"),
                List.of(type, type, DataType.BOOLEAN, DataType.BOOLEAN, DataType.INT8, times));
        List<List<Scalar>> columns =
                new ArrayList<>(Nesting.rows(schema, count, true, dice).columns());
        int most = dice.pick(List.of(0, 2, count / 4, count));
        int least = dice.oneIn(4) ? -2 : 0;
        columns.add(dice.several(
                count, count, () -> Scalar.of(DataType.INT32, dice.oneIn(6) ? null : dice.between(least, most))));
        columns.add(dice.several(
                count, count, () -> Scalar.of(DataType.INT8, dice.oneIn(4) ? null : dice.between(0, 1))));
        return new Rows(Schemas.plus(Schemas.plus(schema, "i", DataType.INT32), "g", DataType.INT8), columns);
    }

    /// Its arguments are then columns as they lie.
    public ColumnCall plain() {
        before = UnaryOperator.identity();
        return this;
    }

    public Expr call() {
        return new Compound(
                withOptions(function),
                dice.pick(List.of(shape.arguments))
                        .chars()
                        .mapToObj(this::argument)
                        .toList());
    }

    private Expr argument(int letter) {
        return switch (letter) {
            case 'v' -> col("y").last();
            case 'k' -> key(argument('x'));
            case 'o' -> key(before.apply(col("order")));
            case 'c' ->
                dice.oneIn(2) ? Exprs.lit(dice.between(-2, 6)) : dice.oneIn(2) ? col("i").first() : col("m").count();
            case 'b' -> Exprs.lit(List.of(-0.5, 2.0));
            case 'q' -> Exprs.lit(List.of(0.25, 0.75));
            case 'l' -> Exprs.lit(List.of("0", "2", "1"));
            case 'a' -> {
                Aggregation inner = dice.pick(List.of(
                        Aggregation.SUM,
                        Aggregation.PRODUCT,
                        Aggregation.MEAN,
                        Aggregation.MIN,
                        Aggregation.VARIANCE,
                        Aggregation.FIRST,
                        Aggregation.ANY,
                        Aggregation.ALL));
                yield argument(shape(inner).arguments[0].charAt(0)).aggregate(inner);
            }
            default -> before.apply(col(Character.toString(letter)));
        };
    }

    private Expr key(Expr values) {
        return new Compound(withOptions(WindowFunction.ORDER_BY.head()), List.of(values));
    }

    private Compound.Head withOptions(Compound.Head head) {
        FunctionOptions options = head.options();
        for (Option option : options.declared()) {
            options = options.with(option.name(), value(option));
        }
        return head instanceof Compound.Window window
                ? new Compound.Window(window.function(), options)
                : new Compound.Aggregate(((Compound.Aggregate) head).function(), options);
    }

    private Object value(Option option) {
        return switch (option.name()) {
            case "skip_nans" -> true;
            // pyarrow has no others, and only the last three pick a value.
            case "interpolation" ->
                dice.pick(List.of("linear", "midpoint", "lower", "higher", "nearest_even")
                        .subList(function.options().equals(Aggregation.QUANTILE_VALUE.defaults()) ? 2 : 0, 5));
            case "period", "half_life" -> dice.between(1, 4) + (times.equals(DataType.DATE) ? "d" : "i");
            case "q" -> dice.between(0, 8) / 8.0;
            case "lower_limit" -> dice.between(0, 4) / 8.0;
            case "upper_limit", "alpha" -> dice.between(4, 8) / 8.0;
            case "base" -> dice.pick(List.of(2.0, Math.E, 0.5));
            case "bins" -> 1 << dice.between(0, 3);
            case "size" -> dice.between(3, 6);
            case "max_index" -> dice.pick(List.of(-1, -1, 2, 80));
            case "separator" -> dice.pick(List.of("", ", "));
            default ->
                option.fallback() instanceof Boolean
                        ? (Object) dice.oneIn(2)
                        : option.choices().isEmpty()
                                ? dice.pick(LongStream.rangeClosed(-3, 3)
                                        .boxed()
                                        .filter(option.test())
                                        .toList())
                                : dice.pick(option.choices());
        };
    }
}
