package io.broadhead.lazy.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Closed;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.RowWindow;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.WindowOp;
import java.util.ArrayList;
import java.util.List;

/// Writes one window function in terms of the few that the engine has.
final class WindowLowering {
    private static final Compound.Aggregate FIRST_ROW =
            new Compound.Aggregate(Aggregation.FIRST).with("skip_nulls", false);

    private final PartitionScope scope;
    private final View view;
    private final List<Expr> arguments;
    private final WindowFunction function;
    private final FunctionOptions options;
    private final WindowCalls calls;

    WindowLowering(PartitionScope scope, View view, Compound call, Compound.Window head) {
        this.scope = scope;
        this.view = view;
        this.arguments = call.arguments();
        this.function = head.function();
        this.options = head.options();
        this.calls = scope.functions(view, Binder.abbreviated(call));
    }

    Term term() {
        return switch (function) {
            case ROW_NUMBER -> {
                arguments.forEach(argument -> scope.bind(argument, view));
                yield calls.rowNumber(calls.rows(), false);
            }
            case RANK -> rank();
            case PERCENT_RANK -> calls.rank(WindowOp.Rank.PERCENT, keys());
            case CUME_DIST -> calls.rank(WindowOp.Rank.CUME_DIST, keys());
            case RANK_QUANTILE -> calls.rank(WindowOp.Rank.QUANTILE, keys());
            case RANK_NORMAL -> calls.rank(WindowOp.Rank.NORMAL, keys());
            case IS_FIRST_DISTINCT, IS_LAST_DISTINCT ->
                Catalog.call("eq", calls.rowNumber(equalValues(), function == WindowFunction.IS_LAST_DISTINCT), one());
            case IS_UNIQUE, IS_DUPLICATED ->
                Catalog.call(
                        function == WindowFunction.IS_UNIQUE ? "eq" : "gt",
                        calls.hidden().total(equalValues().separatingKeys(), Reduction.LEN),
                        one());
            case SHIFT -> arguments.size() == 1 ? shifted(values()) : shiftedAndFilled();
            case DIFF -> difference();
            case PCT_CHANGE -> change();
            case FORWARD_FILL, BACKWARD_FILL ->
                calls.rolling(
                        new WindowOp.Rolling(
                                new Compound.Aggregate(Aggregation.LAST),
                                Frame.Rows.of(options.integer("limit"), 0),
                                1),
                        values(),
                        function == WindowFunction.BACKWARD_FILL);
            case CUM_SUM -> running(Aggregation.SUM, options.flag("wrap"));
            case CUM_PROD -> running(Aggregation.PRODUCT_CHECKED, options.flag("wrap"));
            case CUM_MIN -> running(Aggregation.MIN, false);
            case CUM_MAX -> running(Aggregation.MAX, false);
            case CUM_COUNT -> running(Aggregation.COUNT, false);
            case CUM_MEAN -> running(Aggregation.MEAN, false);
            default -> arguments.size() == 1 ? rollingByRows() : rollingByTime();
        };
    }

    private Term values() {
        return scope.bind(arguments.getFirst(), view);
    }

    private List<Reduction.Key> keys() {
        return scope.sortKeys(arguments.stream().map(SortKey::of).toList(), view);
    }

    private Selection equalValues() {
        return calls.rows().split(List.of(values()));
    }

    private static Term one() {
        return new Term.Constant(Scalar.of(DataType.UINT32, 1));
    }

    /// Rows that get no rank are sorted last, where they take no place from the others.
    private Term rank() {
        WindowOp.Rank rule =
                WindowOp.Rank.valueOf(options.choice("method", RankMethod.class).name());
        List<Reduction.Key> keys = new ArrayList<>(keys());
        if (!options.flag("skip_nulls")) {
            return calls.rank(rule, keys);
        }
        Term first = keys.getFirst().term();
        SortOrder order = keys.getFirst().order();
        keys.set(0, new Reduction.Key(first, new SortOrder(order.descending(), false, order.floats())));
        return Selection.onlyWhere(Catalog.call("is_valid", first), calls.rank(rule, keys));
    }

    private Term shifted(Term values) {
        long n = Math.max(options.integer("n"), -Long.MAX_VALUE);
        return calls.rolling(new WindowOp.Rolling(FIRST_ROW, Frame.Rows.of(n, -n), 0), values, false);
    }

    /// The shift of a column with no nulls is null just where the fill belongs.
    private Term shiftedAndFilled() {
        Expr self = arguments.getFirst();
        long n = options.integer("n");
        return scope.bind(
                Exprs.when(self.isNull().shift(n).isNull())
                        .then(arguments.getLast())
                        .otherwise(self.shift(n)),
                view);
    }

    /// Unsigned values become the next wider signed type. There is none for u64, which goes through a decimal
    /// to i64.
    private Term difference() {
        Term values = values();
        if (options.flag("wrap") && values.type().decoded() instanceof DataType.Int) {
            return Catalog.call("sub", values, shifted(values));
        }
        if (!(values.type().decoded() instanceof DataType.Int(int bits, boolean signed)) || signed) {
            return Catalog.call("sub_checked", values, shifted(values));
        }
        DataType wide = bits < 64 ? new DataType.Int(2 * bits, true) : DataType.decimal(20, 0);
        Term difference = Catalog.call(
                "sub_checked", Casts.explicit(values, wide, true), Casts.explicit(shifted(values), wide, true));
        return bits < 64 ? difference : Casts.explicit(difference, DataType.INT64, true);
    }

    private Term change() {
        Term values = values();
        var _ = Reduction.of(Aggregation.MEAN, values);
        Term earlier = WindowCalls.asFloat64(shifted(values));
        return Catalog.call("div", Catalog.call("sub", WindowCalls.asFloat64(values), earlier), earlier);
    }

    private Term running(Aggregation statistic, boolean wraps) {
        boolean counts = statistic == Aggregation.COUNT;

        return calls.rolling(
                new WindowOp.Rolling(
                        new Compound.Aggregate(statistic), Frame.Rows.RUNNING, counts ? 0 : 1, !counts, wraps),
                values(),
                options.flag("reverse"));
    }

    private Term rollingByRows() {
        long size = options.integer("size");
        long samples = options.integer("min_samples");
        RowWindow window = new RowWindow(size, samples == 0 ? size : samples, options.flag("center"));
        long after = window.center() ? (size - 1) / 2 : 0;
        return calls.rolling(
                new WindowOp.Rolling(statistic(), Frame.Rows.of(size - 1 - after, after), window.minSamples()),
                values(),
                false);
    }

    private Term rollingByTime() {
        Term times = scope.bindBeside(arguments.getLast(), view);
        Frame frame = new Frame.Period(
                        Interval.parse(options.text("period")), null, options.choice("closed", Closed.class))
                .checked(times);
        return calls.rollingBy(
                new WindowOp.Rolling(statistic(), frame, options.integer("min_samples")), values(), times);
    }

    /// The aggregate of a rolling function, with the options that are its own.
    private Compound.Aggregate statistic() {
        Compound.Aggregate statistic = new Compound.Aggregate(requireNonNull(function.statistic()));
        for (String name : statistic.options().names()) {
            statistic = statistic.with(
                    name,
                    requireNonNull(
                            options.scalars().get(options.names().indexOf(name)).value()));
        }
        return statistic;
    }
}
