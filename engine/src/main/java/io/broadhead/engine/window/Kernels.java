package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.holistic.Quantile;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Interpolation;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.Arrays;
import java.util.EnumSet;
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
            case WindowOp.Rolling _, WindowOp.Rank _, WindowOp.Align _ -> Frame.UNBOUNDED;
        };
    }

    /// Whether its kernels give indices, at which the values of its first operand are taken.
    static boolean picks(WindowOp op) {
        return op instanceof WindowOp.Align
                || (op instanceof WindowOp.Rolling rolling
                        && EnumSet.of(Aggregation.MIN, Aggregation.MAX, Aggregation.FIRST, Aggregation.LAST)
                                .contains(rolling.statistic().function()));
    }

    static Kernel of(Window.Call call, Task task, IntFunction<Operand> operands) {
        return switch (call.op()) {
            case WindowOp.Rank rank -> new Ranks(rank, task.reads());
            case WindowOp.Align _ -> new Alignment(operands.apply(1), operands.apply(2), call.label());
            case WindowOp.Rolling rolling -> {
                Kernel frames = switch (rolling.frame()) {
                    case Frame.Rows rows -> new RowFrames(rows);
                    case Grid _ -> task.listedFrames();
                    case Frame.Period period -> new TimeFrames(period, operands.apply(2));
                };
                Operand values = operands.apply(1);
                yield frames.andThen(new Samples(rolling, values)).andThen(statistic(rolling, values, call.type()));
            }
        };
    }

    private static Kernel statistic(WindowOp.Rolling op, Operand values, DataType result) {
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
