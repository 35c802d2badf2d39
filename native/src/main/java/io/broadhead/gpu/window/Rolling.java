package io.broadhead.gpu.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Schema;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A statistic of each position's window, or of windows that lie on a grid.
///
/// @param periods what finds the windows, if they are periods
record Rolling(
        Window.Call call,
        WindowOp.Rolling op,
        Statistic statistic,
        @Nullable Periods periods) implements Routine {
    static Rolling of(Window.Call call, WindowOp.Rolling op, Schema input) {
        if (countsSamples(op)) {
            UnsupportedStageException.requireFlat(input, List.of(Statistic.samples(call)));
        }
        return new Rolling(
                call,
                op,
                Statistic.of(call, op, input),
                op.frame() instanceof Frame.Period period
                        ? new Periods(period, call.operands().getLast(), input)
                        : null);
    }

    /// A shift does not, so it reads no value and takes any type.
    private static boolean countsSamples(WindowOp.Rolling op) {
        Compound.Aggregate statistic = op.statistic();
        boolean isEnd = statistic.function() == Aggregation.FIRST || statistic.function() == Aggregation.LAST;
        return op.minSamples() > 0
                || op.keepsNulls()
                || !isEnd
                || statistic.options().flag("skip_nulls");
    }

    @Override
    public List<Shader> shaders() {
        return Stream.concat(
                        Stream.of(statistic.shader()), periods == null ? Stream.empty() : periods.shaders().stream())
                .toList();
    }

    @Override
    public DeviceColumn run(Arrangement rows) {
        return over(rows, periods != null ? rows.frames(periods) : Frames.of(rows, (Frame.Rows) op.frame()));
    }

    DeviceColumn over(Arrangement rows, Frames frames) {
        Marked samples = countsSamples(op) ? rows.present(Statistic.samples(call)) : Marked.all(rows.count());
        return statistic.compute(rows, new Sampled(frames, samples, op.minSamples(), op.keepsNulls()));
    }
}
