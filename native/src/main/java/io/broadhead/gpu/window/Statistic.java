package io.broadhead.gpu.window;

import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.Schema;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;

/// What is computed of each window.
interface Statistic {
    static Statistic of(Window.Call call, WindowOp.Rolling op, Schema input) {
        FunctionOptions options = op.statistic().options();
        return switch (op.statistic().function()) {
            case COUNT -> new Counts();
            case FIRST -> new Ends(call, false, options.flag("skip_nulls"));
            case LAST -> new Ends(call, true, options.flag("skip_nulls"));
            case MEDIAN -> new RollingQuantile(call, 0.5, Interpolation.LINEAR, options.flag("skip_nans"));
            case QUANTILE ->
                new RollingQuantile(
                        call,
                        options.number("q"),
                        options.choice("interpolation", Interpolation.class),
                        options.flag("skip_nans"));
            default -> Folds.of(call, op, input.dtype(samples(call)).decoded());
        };
    }

    /// The operand whose values are the samples.
    static String samples(Window.Call call) {
        return call.operands().get(1);
    }

    Shader shader();

    DeviceColumn compute(Arrangement rows, Sampled windows);
}
