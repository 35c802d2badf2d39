package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.holistic.Quantile;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.time.Interval;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntFunction;

/// Chooses the kernels of a window function.
final class Kernels {
    private Kernels() {}

    /// How far from a position the function may read.
    static long reach(WindowOp op) {
        return switch (op) {
            case WindowOp.Rolling rolling
            when rolling.frame() instanceof Frame.Rows(int before, int after) ->
                Math.max(Math.abs(before), Math.abs(after));
            case WindowOp.Rank rank when rank == WindowOp.Rank.ORDINAL -> 0;
            default -> Frame.UNBOUNDED;
        };
    }

    /// Whether its kernels give indices, at which the values of its first operand are taken.
    static boolean picks(WindowOp op) {
        return op instanceof WindowOp.Align
                || op instanceof WindowOp.Take
                || (op instanceof WindowOp.Pass(Compound.Window head)
                        && head.function() == WindowFunction.INTERPOLATE
                        && head.options().flag("nearest"))
                || (op instanceof WindowOp.Rolling rolling
                        && EnumSet.of(Aggregation.MIN, Aggregation.MAX, Aggregation.FIRST, Aggregation.LAST)
                                .contains(rolling.statistic().function()));
    }

    static Kernel of(Window.Call call, Task task, IntFunction<Operand> operands, Context context) {
        return switch (call.op()) {
            case WindowOp.Take take ->
                new Takes(
                        take.rule(),
                        operands.apply(1),
                        Takes.operandCount(call) > 2 ? operands.apply(2) : null,
                        take.placed() ? operands.apply(call.operands().size() - 1) : null,
                        call.label());
            case WindowOp.Invert _ ->
                new Inversion(operands.apply(0), operands.apply(1), operands.apply(2), call.label());
            case WindowOp.Pass(Compound.Window function) -> pass(function, operands, context);
            case WindowOp.Rank rank -> new Numbering(rank, task.reads());
            case WindowOp.Align _ -> new Alignment(operands.apply(1), operands.apply(2), call.label());
            case WindowOp.Rolling rolling -> {
                Kernel frames = switch (rolling.frame()) {
                    case Frame.Rows rows -> new RowFrames(rows);
                    case Grid _ -> task.listedFrames();
                    case Frame.Period period -> new TimeFrames(period, operands.apply(2));
                };
                Operand values = operands.apply(1);
                yield frames.andThen(new Samples(rolling, values))
                        .andThen(statistic(rolling, values, operands, call.type()));
            }
        };
    }

    private static Kernel pass(Compound.Window head, IntFunction<Operand> operands, Context context) {
        Operand values = operands.apply(0);
        return switch (head.function()) {
            case SHUFFLE, SAMPLE, SAMPLE_FRACTION -> new Draws(head, values, context);
            case INTERPOLATE -> new Gaps(values, null, head.options().flag("nearest"));
            case INTERPOLATE_BY -> new Gaps(values, operands.apply(1), false);
            case EWM_MEAN, EWM_VAR, EWM_STD -> new Smoothing(head, values);
            case EWM_MEAN_BY ->
                new TimedSmoothing(
                        values, operands.apply(1), Interval.parse(head.options().text("half_life")));
            default -> throw new IllegalArgumentException(head.function().symbol() + " has no kernel");
        };
    }

    private static Kernel statistic(
            WindowOp.Rolling op, Operand values, IntFunction<Operand> operands, DataType result) {
        Aggregation function = op.statistic().function();
        FunctionOptions options = op.statistic().options();
        return switch (function) {
            case COUNT -> cells -> Arrays.setAll(cells.words, i -> cells.counts[i]);
            case SUM, MEAN ->
                values.type() instanceof DataType.Floating
                        ? new FloatSums(values, function == Aggregation.MEAN)
                        : new ExactSums(values, result, op.wraps());
            case PRODUCT_CHECKED -> new Products(values, result, !op.wraps());
            case MIN, MAX -> new Extremes(values, function == Aggregation.MAX);
            case FIRST, LAST -> new Ends(values, function == Aggregation.LAST, options.flag("skip_nulls"));
            case VARIANCE, STDDEV -> new Variances(values, options.integer("ddof"), function == Aggregation.STDDEV);
            case SKEW, KURTOSIS -> new Summaries(op.statistic(), List.of(values));
            case COVARIANCE, CORRELATION -> new Summaries(op.statistic(), List.of(values, operands.apply(0)));
            case MEDIAN -> new Quantiles(values, new Quantile(0.5, Interpolation.LINEAR), options.flag("skip_nans"));
            case QUANTILE ->
                new Quantiles(
                        values,
                        new Quantile(options.number("q"), options.choice("interpolation", Interpolation.class)),
                        options.flag("skip_nans"));
            default -> throw new IllegalArgumentException("no rolling " + function.symbol());
        };
    }
}
