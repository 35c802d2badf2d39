package io.broadhead.lazy.window;

import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.ListedColumn;
import io.broadhead.expr.LiteralLists;
import io.broadhead.expr.grammar.Quoting;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Defines `cut`, `qcut` and `hist`, each of which finds a value's bin by comparing it with the breaks.
final class Binning {
    /// The comparisons become one kernel, whose size this bounds.
    private static final int MOST_BINS = 2000;

    private static final DataType NAMES = DataType.dictionary(DataType.STRING);

    private Binning() {}

    static Expr cut(List<Expr> arguments, boolean leftClosed) {
        List<Double> breaks = increasing(arguments.get(1), "the breaks of cut");
        List<String> edges = Stream.of(Stream.of("-inf"), breaks.stream().map(Binning::plain), Stream.of("inf"))
                .<String>flatMap(texts -> texts)
                .toList();
        List<String> labels = arguments.size() > 2
                ? labels(arguments.getLast(), "cut", breaks.size())
                : IntStream.range(1, edges.size())
                        .mapToObj(
                                i -> opening(leftClosed) + edges.get(i - 1) + ", " + edges.get(i) + closing(leftClosed))
                        .toList();
        return named(
                labels,
                bin(arguments.getFirst(), breaks.stream().map(Exprs::lit).toList(), leftClosed));
    }

    static Expr qcut(List<Expr> arguments, boolean leftClosed) {
        Expr values = Rewrites.real(arguments.getFirst());
        List<Expr> breaks = increasing(arguments.get(1), "the quantiles of qcut").stream()
                .map(q -> values.aggregate(new Compound.Aggregate(Aggregation.QUANTILE).with("q", q)))
                .toList();
        Expr bin = bin(values, breaks, leftClosed);
        if (arguments.size() > 2) {
            return named(labels(arguments.getLast(), "qcut", breaks.size()), bin);
        }
        List<Expr> edges = new ArrayList<>(breaks);
        edges.addFirst(lit(Double.NEGATIVE_INFINITY));
        edges.addLast(lit(Double.POSITIVE_INFINITY));
        Expr each = Exprs.intRange(0, breaks.size() + 1);
        Expr labels = Exprs.concatList(
                        lit(opening(leftClosed)),
                        onlyAt(each, edges, 0).cast(DataType.STRING),
                        lit(", "),
                        onlyAt(each, edges, 1).cast(DataType.STRING),
                        lit(closing(leftClosed)))
                .list()
                .join("");
        return labels.take(bin).cast(NAMES);
    }

    static Expr hist(List<Expr> arguments, FunctionOptions options) {
        Expr values = Rewrites.real(arguments.getFirst());
        List<Expr> edges = arguments.size() == 1
                ? evenEdges(values, options.integer("bins"))
                : increasing(arguments.getLast(), "the edges of hist").stream()
                        .map(Exprs::lit)
                        .toList();
        int bins = edges.size() - 1;
        if (bins < 1) {
            throw new InvalidQueryException("hist needs 2 or more edges, not " + edges.size());
        }
        Expr bin = Rewrites.onlyWhere(
                values.ge(edges.getFirst()).and(values.le(edges.getLast())),
                bin(values, edges.subList(1, bins), false));
        Expr counts = bin.occurrences().scatter(bin, bins - 1).fillNull(0);
        return options.flag("include_breakpoint")
                ? Exprs.struct(onlyAt(Exprs.intRange(0, bins), edges, 1).alias("breakpoint"), counts.alias("count"))
                : counts;
    }

    /// With no finite value they run from 0 to 1, and with only one over a range of 1 around it.
    private static List<Expr> evenEdges(Expr values, long bins) {
        checkCount(bins);
        Expr finite = Rewrites.onlyWhere(values.sub(values).eq(0), values);
        Expr margin = when(finite.min().eq(finite.max())).then(0.5).otherwise(0.0);
        Expr low = finite.min().sub(margin).fillNull(0.0);
        Expr high = finite.max().add(margin).fillNull(1.0);
        Expr width = high.div(bins).sub(low.div(bins));
        return Stream.concat(LongStream.range(0, bins).mapToObj(i -> low.add(width.mul(i))), Stream.of(high))
                .toList();
    }

    /// How many of the ascending breaks lie below each value.
    private static Expr bin(Expr values, List<Expr> breaks, boolean leftClosed) {
        return Rewrites.onlyWhere(
                values.eq(values),
                search(
                        0,
                        breaks.size(),
                        i -> leftClosed ? values.ge(breaks.get(i)) : values.gt(breaks.get(i)),
                        Exprs::lit));
    }

    /// The edge `offset` places after each index.
    private static Expr onlyAt(Expr index, List<Expr> edges, int offset) {
        return Rewrites.onlyWhere(
                index.isNotNull(), search(0, edges.size() - 2, index::gt, i -> edges.get(i + offset)));
    }

    /// The result for the first number from `low` to `high` that the sought one is not above. The tree is balanced,
    /// since there may be more bins than an expression may be deep.
    private static Expr search(int low, int high, IntFunction<Expr> isAbove, IntFunction<Expr> result) {
        int middle = (low + high) / 2;
        return low == high
                ? result.apply(low)
                : when(isAbove.apply(middle))
                        .then(search(middle + 1, high, isAbove, result))
                        .otherwise(search(low, middle, isAbove, result));
    }

    private static Expr named(List<String> labels, Expr bin) {
        return lit(ListedColumn.of(NAMES, labels.stream())).take(bin);
    }

    private static List<Double> increasing(Expr argument, String role) {
        List<Double> numbers = LiteralLists.numbers(argument, role);
        checkCount(numbers.size());
        for (int i = 0; i < numbers.size(); i++) {
            if (numbers.get(i).isNaN() || (i > 0 && numbers.get(i - 1) >= numbers.get(i))) {
                throw new InvalidQueryException(role + " must increase, but are " + numbers);
            }
        }
        return numbers;
    }

    private static void checkCount(long bins) {
        if (bins > MOST_BINS) {
            throw new LimitException("there may be " + MOST_BINS + " bins, not " + bins);
        }
    }

    private static List<String> labels(Expr argument, String function, int breaks) {
        List<String> labels = LiteralLists.strings(argument, "the labels of " + function);
        if (labels.size() != breaks + 1) {
            throw new InvalidQueryException(
                    function + " has " + (breaks + 1) + " bins, but " + labels.size() + " labels");
        }
        return labels;
    }

    private static String plain(double edge) {
        return Double.isFinite(edge)
                ? BigDecimal.valueOf(edge).stripTrailingZeros().toPlainString()
                : Quoting.number(edge);
    }

    private static String opening(boolean leftClosed) {
        return leftClosed ? "[" : "(";
    }

    private static String closing(boolean leftClosed) {
        return leftClosed ? ")" : "]";
    }
}
