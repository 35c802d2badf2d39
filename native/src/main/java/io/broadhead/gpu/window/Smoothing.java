package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Window;
import java.util.List;

/// The exponentially weighted functions, as a scan of `window/smoothing.h`.
record Smoothing(Window.Call call, Compound.Window head) implements Routine {
    private static final Fold FOLD = new Fold(Shader.file("window/smoothing.h"), 56);

    private enum Weighting {
        ADJUSTED,
        RECURSIVE,
        TIMED
    }

    private enum Measure {
        MEAN,
        VARIANCE,
        STDDEV
    }

    @Override
    public List<Shader> shaders() {
        return List.of(FOLD.shader());
    }

    @Override
    public DeviceColumn run(Arrangement rows) {
        Work work = rows.work();
        boolean timed = head.function() == WindowFunction.EWM_MEAN_BY;
        Marked present = rows.present(call.operands().getFirst()).withList(work, rows.count());
        Numbers times = rows.numbers(call.operands().getLast());
        Argument inputs = Argument.struct(List.of(
                rows.numbers(call.operands().getFirst()),
                times,
                rows.partitions(),
                present,
                timed ? byTime(times.column().type()) : byRows()));
        long fewest = timed ? 1 : head.options().integer("min_samples");
        NewColumn results = NewColumn.of(work, Layout.LONG, rows.count().most(), true);
        FOLD.run(work, inputs, new Sampled(Frames.of(rows, Frame.Rows.RUNNING), present, fewest, true), results);
        return results.written(call.type(), List.of());
    }

    private Argument byTime(DataType times) {
        long halfLife = TimeStep.elapsed(times, Interval.parse(head.options().text("half_life")));
        return settings(Weighting.TIMED, -StrictMath.log(2) / (double) halfLife, false, Measure.MEAN);
    }

    private Argument byRows() {
        FunctionOptions options = head.options();
        return settings(
                options.flag("adjust") ? Weighting.ADJUSTED : Weighting.RECURSIVE,
                options.number("alpha"),
                options.flag("ignore_nulls"),
                switch (head.function()) {
                    case EWM_VAR -> Measure.VARIANCE;
                    case EWM_STD -> Measure.STDDEV;
                    default -> Measure.MEAN;
                });
    }

    private Argument settings(Weighting weighting, double rate, boolean ignoresNulls, Measure measure) {
        return Argument.struct(List.of(
                Argument.word(weighting.ordinal()),
                Argument.real(rate),
                Argument.flag(ignoresNulls),
                Argument.word(measure.ordinal()),
                Argument.flag(measure == Measure.MEAN || head.options().flag("bias"))));
    }
}
