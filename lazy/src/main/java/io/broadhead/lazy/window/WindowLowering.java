package io.broadhead.lazy.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Closed;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FillStrategy;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.RowWindow;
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
import java.util.Optional;

/// Writes one window function in terms of the few that the engine has.
final class WindowLowering {
    private static final Compound.Aggregate FIRST_ROW =
            new Compound.Aggregate(Aggregation.FIRST).with("skip_nulls", false);

    private final PartitionScope scope;
    private final View view;
    private final List<Expr> arguments;
    private final Compound.Window head;
    private final WindowFunction function;
    private final FunctionOptions options;
    private final WindowCalls calls;

    WindowLowering(PartitionScope scope, View view, Compound call, Compound.Window head) {
        this.scope = scope;
        this.view = view;
        this.arguments = call.arguments();
        this.head = head;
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
            case RANK_NORMAL -> {
                Term scores = calls.rank(WindowOp.Rank.NORMAL, keys());
                yield options.flag("float32") ? Casts.explicit(scores, DataType.FLOAT32, true) : scores;
            }
            case IS_FIRST_DISTINCT, IS_LAST_DISTINCT -> distinct().isFirst(function == WindowFunction.IS_LAST_DISTINCT);
            case OCCURRENCES -> distinct().occurrences();
            case IS_UNIQUE, IS_DUPLICATED ->
                Catalog.call(
                        function == WindowFunction.IS_UNIQUE ? "eq" : "gt",
                        distinct().occurrences(),
                        Selection.constant(1));
            case DICTIONARY_CODES ->
                distinct().codes(options.choice("order", DistinctOrder.class), options.flag("encode_nulls"));
            case DICTIONARY_ENCODE, DICTIONARY_DECODE, RUN_END_ENCODE, RUN_END_DECODE ->
                distinct().recoded(function);
            case FILL_NULL_WITH -> scope.bind(filled(arguments.getFirst()), view);
            case INTERPOLATE ->
                options.flag("nearest")
                        ? calls.pass(head, values().type().decoded(), List.of(values()))
                        : calls.pass(head, DataType.FLOAT64, List.of(WindowCalls.asFloat64(values())));
            case INTERPOLATE_BY -> interpolatedBy(scope.bindBeside(arguments.getLast(), view));
            case EWM_MEAN, EWM_VAR, EWM_STD ->
                calls.pass(head, DataType.FLOAT64, List.of(WindowCalls.asFloat64(values())));
            case EWM_MEAN_BY -> smoothedBy(scope.bindBeside(arguments.getLast(), view));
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
            case CUM_SUM -> sumOfDurations().orElseGet(() -> running(Aggregation.SUM, options.flag("wrap")));
            case ROLLING_SUM -> sumOfDurations().orElseGet(this::rollingByRows);
            case ROLLING_SUM_BY -> sumOfDurations().orElseGet(this::rollingByTime);
            case CUM_PROD -> running(Aggregation.PRODUCT_CHECKED, options.flag("wrap"));
            case CUM_MIN -> running(Aggregation.MIN, false);
            case CUM_MAX -> running(Aggregation.MAX, false);
            case CUM_COUNT -> running(Aggregation.COUNT, false);
            case CUM_MEAN -> running(Aggregation.MEAN, false);
            default -> options.names().contains("period") ? rollingByTime() : rollingByRows();
        };
    }

    private Term values() {
        return scope.bind(arguments.getFirst(), view);
    }

    private List<Reduction.Key> keys() {
        return scope.sortKeys(arguments.stream().map(SortKey::of).toList(), view);
    }

    private DistinctLowering distinct() {
        return new DistinctLowering(calls, values());
    }

    private Expr filled(Expr self) {
        FillStrategy strategy = options.choice("strategy", FillStrategy.class);
        return switch (strategy) {
            case FORWARD -> self.forwardFill();
            case BACKWARD -> self.backwardFill();
            case MIN -> self.fillNull(self.min());
            case MAX -> self.fillNull(self.max());
            case MEAN -> {
                DataType type = values().type().decoded();
                Accepted.MEASURES.check("the strategy mean", self, type);
                yield (Accepted.isTicks(type)
                                ? self
                                : type instanceof DataType.Bool ? self.cast(DataType.FLOAT64) : Rewrites.real(self))
                        .fillNull(self.mean());
            }
            case ZERO, ONE -> {
                Accepted.NUMBERS_OR_BOOLEANS.check("the strategy " + options.text("strategy"), self, values().type());
                yield self.fillNull(Exprs.lit(strategy == FillStrategy.ONE ? 1 : 0)
                        .cast(values().type().decoded()));
            }
        };
    }

    private Term interpolatedBy(Term places) {
        DataType type = places.type().decoded();
        Term comparable = type instanceof DataType.Decimal || type instanceof DataType.Decimal256
                ? WindowCalls.asFloat64(places)
                : places;
        return Catalog.call("coalesce", WindowCalls.asFloat64(values()), calls.passAlong(head, values(), comparable));
    }

    private Term smoothedBy(Term times) {
        Interval halfLife = Interval.parse(options.text("half_life"));
        var _ = new Frame.Period(halfLife, null, Closed.RIGHT).checked(times);
        if (halfLife.months() != 0) {
            throw new InvalidQueryException("a half-life has a fixed length, and \"" + halfLife + "\" has none");
        }
        return calls.passAlong(head, values(), WindowCalls.ticks(times));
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
        Term earlier = WindowCalls.asFloat64(shifted(values));
        return Catalog.call("div", Catalog.call("sub", WindowCalls.asFloat64(values), earlier), earlier);
    }

    /// Durations are added as their ticks, and never wrap. There is nothing for values of another type.
    private Optional<Term> sumOfDurations() {
        if (!(values().type().decoded() instanceof DataType.Elapsed type)) {
            return Optional.empty();
        }
        boolean runs = head.function() == WindowFunction.CUM_SUM;
        Expr[] operands = arguments.toArray(Expr[]::new);
        // A running sum's second argument is its start, and a rolling sum's is its times.
        for (int i = 0; i < (runs ? operands.length : 1); i++) {
            operands[i] = operands[i].cast(type).cast(DataType.INT64);
        }
        return Optional.of(
                scope.bind((runs ? head.with("wrap", false) : head).of(operands).cast(type), view));
    }

    private Term running(Aggregation statistic, boolean wraps) {
        Term given = values();
        DataType own = given.type().decoded();
        boolean isDecimal = own instanceof DataType.Decimal || own instanceof DataType.Decimal256;
        RunningLowering running = new RunningLowering(calls, statistic, options.flag("reverse"), wraps && !isDecimal);
        Term values = statistic == Aggregation.COUNT || options.flag("skip_nulls") ? given : running.untilNull(given);
        return running.of(
                arguments.size() == 1
                        ? values
                        : running.started(
                                values, type -> scope.bind(arguments.getLast().cast(type), view)));
    }

    private Term rollingByRows() {
        long size = options.integer("size");
        long samples = options.integer("min_samples");
        RowWindow window = new RowWindow(size, samples == 0 ? size : samples, options.flag("center"));
        long after = window.center() ? (size - 1) / 2 : 0;
        WindowOp.Rolling op =
                new WindowOp.Rolling(statistic(), Frame.Rows.of(size - 1 - after, after), window.minSamples());
        return arguments.size() == 1
                ? calls.rolling(op, values(), false)
                : calls.rolling(op, values(), scope.bindBeside(arguments.getLast(), view));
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
