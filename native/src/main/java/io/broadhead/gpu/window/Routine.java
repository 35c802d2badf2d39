package io.broadhead.gpu.window;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Schema;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;

/// How the device computes one window function.
interface Routine {
    /// Chooses the kernels of a call.
    ///
    /// @throws UnsupportedStageException if there are no kernels for it
    static Routine of(Window.Call call, Schema input) {
        return switch (call.op()) {
            case WindowOp.Rank rule -> new Ranking(rule);
            case WindowOp.Rolling rolling -> Rolling.of(call, rolling, input);
            case WindowOp.Take _, WindowOp.Align _, WindowOp.Invert _ -> new Taking(call);
            case WindowOp.Pass(Compound.Window head) ->
                switch (head.function()) {
                    case INTERPOLATE, INTERPOLATE_BY -> Interpolating.of(call, head, input);
                    case EWM_MEAN, EWM_VAR, EWM_STD, EWM_MEAN_BY -> new Smoothing(call, head);
                    default -> throw new UnsupportedStageException("each random draw depends on those before it");
                };
        };
    }

    List<Shader> shaders();

    /// The result at each position.
    DeviceColumn run(Arrangement rows);
}
