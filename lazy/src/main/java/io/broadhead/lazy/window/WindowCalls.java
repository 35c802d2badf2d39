package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.DecimalLimbs;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Asks for the [WindowOp]s of one selection, with their operands in the types that the engine takes.
///
/// @param label what the user wrote
public record WindowCalls(HiddenColumns hidden, Selection rows, String label) {
    Term rowNumber(Selection among, boolean backwards) {
        return request(WindowOp.Rank.ORDINAL, WindowOp.Rank.ORDINAL.type(), among, List.of(), backwards);
    }

    /// Only an ordinal rank tells apart the rows that tie on `keys`.
    Term rank(WindowOp.Rank rule, List<Reduction.Key> keys) {
        Selection sorted = (rule == WindowOp.Rank.ORDINAL ? rows : rows.unordered()).sortedBy(keys);
        return request(rule, rule.type(), sorted, List.of(), false);
    }

    /// An aggregate of windows of rows.
    Term rolling(WindowOp.Rolling op, Term values, boolean backwards) {
        return needsLimbs(op, values)
                ? DecimalLimbs.sum(values, limb -> rolling(op, limb, backwards))
                : request(op, type(op, values), rows, operands(op, values), backwards);
    }

    /// An aggregate of two numbers in windows of rows, which sees only the rows where neither is null.
    Term rolling(WindowOp.Rolling op, Term first, Term second) {
        DataType type = Reduction.of(op.statistic(), List.of(first, second)).type();
        Term both = Catalog.call("and", Catalog.call("is_valid", first), Catalog.call("is_valid", second));
        List<Term> operands = Stream.of(second, first)
                .map(number -> rows.guard(Selection.onlyWhere(both, asFloat64(number))))
                .toList();
        return request(op, type, rows, operands, false);
    }

    /// A function with a kernel of its own.
    Term pass(Compound.Window function, DataType type, List<Term> operands) {
        return request(
                new WindowOp.Pass(function),
                type,
                rows,
                operands.stream().map(rows::guard).toList(),
                false);
    }

    /// A [#pass] of f64 values in the order of their places. It is null where the place is.
    Term passAlong(Compound.Window function, Term values, Term places) {
        Selection placed = rows.where(Catalog.call("is_valid", places));
        Selection inOrder = placed.sortedBy(List.of(new Reduction.Key(placed.guard(places), SortOrder.ASCENDING)));
        return new WindowCalls(hidden, inOrder, label)
                .pass(function, DataType.FLOAT64, List.of(asFloat64(values), places));
    }

    /// An aggregate of windows of time.
    public Term rollingBy(WindowOp.Rolling op, Term values, Term times) {
        if (needsLimbs(op, values)) {
            return DecimalLimbs.sum(values, limb -> rollingBy(op, limb, times));
        }
        Term ticks = rows.guard(ticks(times));
        Selection inTime = (op.statistic().function().observesOrder() ? rows : rows.unordered())
                .sortedBy(List.of(new Reduction.Key(ticks, SortOrder.ASCENDING)));
        return request(
                op,
                type(op, values),
                inTime,
                Stream.concat(operands(op, values).stream(), Stream.of(ticks)).toList(),
                false);
    }

    /// An aggregate of windows that a step other than [Window] finds. `step` is given what it must compute.
    public Term listed(WindowOp.Rolling op, Term values, Consumer<Window.Call> step) {
        if (needsLimbs(op, values)) {
            return DecimalLimbs.sum(values, limb -> listed(op, limb, step));
        }
        Window.Call call = new Window.Call(
                hidden.fresh("window"),
                type(op, values),
                op,
                operands(op, values).stream().map(hidden::name).toList(),
                List.of(),
                false,
                label);
        step.accept(call);
        return new Term.Column(call.name(), call.type());
    }

    private static boolean needsLimbs(WindowOp.Rolling op, Term values) {
        return op.statistic().function() == Aggregation.SUM && values.type().decoded() instanceof DataType.Decimal256;
    }

    /// Times in a type whose words are signed.
    public static Term ticks(Term times) {
        return times.type().decoded().equals(DataType.UINT64) ? Casts.explicit(times, DataType.INT64, true) : times;
    }

    static DataType type(WindowOp.Rolling op, Term values) {
        DataType type = values.type().decoded();

        return op.wraps() && type instanceof DataType.Int
                ? type
                : Reduction.of(op.statistic(), List.of(values)).type();
    }

    private List<Term> operands(WindowOp.Rolling op, Term unguarded) {
        Term values = rows.guard(unguarded);
        DataType type = values.type().decoded();
        return switch (op.statistic().function()) {
            case MIN, MAX -> List.of(values, fitsWord(type) ? values : denseRank(values));
            case COUNT, FIRST, LAST, SUM -> List.of(values, values);
            case MEAN -> Collections.nCopies(2, type instanceof DataType.Decimal256 ? asFloat64(values) : values);
            default -> {
                boolean exact = type(op, values) instanceof DataType.Int || type instanceof DataType.Floating;
                Term numbers = exact ? values : asFloat64(values);
                yield List.of(numbers, numbers);
            }
        };
    }

    /// The nearest Float64 of a number, where a cast would insist on an exact one.
    static Term asFloat64(Term number) {
        if (number.type().equals(DataType.FLOAT64)) {
            return number;
        }
        return number.type().decoded() instanceof DataType.Bool
                ? Casts.explicit(number, DataType.FLOAT64, true)
                : Catalog.call("mul", number, new Term.Constant(Scalar.of(DataType.FLOAT64, 1.0)));
    }

    private static boolean fitsWord(DataType type) {
        return Lane.of(type).size() == 1 && !(type instanceof DataType.Nested);
    }

    private Term denseRank(Term values) {
        return Selection.onlyWhere(
                Catalog.call("is_valid", values),
                rank(WindowOp.Rank.DENSE, List.of(new Reduction.Key(values, SortOrder.ASCENDING))));
    }

    private Term request(WindowOp op, DataType type, Selection among, List<Term> operands, boolean backwards) {
        return hidden.window(
                new HiddenColumns.Request(op, type, among.separatingKeys(), operands, among.order(), backwards), label);
    }
}
