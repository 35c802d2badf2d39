package io.broadhead.gpu;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.group.Grouping;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.operator.Slice;
import io.broadhead.lazy.step.Step;

/// Chooses the operator for each operation.
final class Operators {
    private Operators() {}

    /// @throws UnsupportedStageException if there is none
    static Operator of(Operation operation) {
        operation.inputs().forEach(Operators::requireFlat);
        return switch (operation) {
            case Stage.Projection stage -> new Projection(stage.conditions(), stage.outputs());
            case Stage.Grouping stage -> new Grouping(stage);
            case Operation.Single(Step step) -> of(step);
        };
    }

    private static Operator of(Step step) {
        return switch (step) {
            case Step.Limit limit -> new Slice(limit);
            default -> throw new UnsupportedStageException("there are no kernels for it");
        };
    }

    private static void requireFlat(Schema schema) {
        for (String name : schema.names()) {
            if (Layout.of(schema.dtype(name)).isNested()) {
                throw UnsupportedStageException.ofType("the column " + Quoting.quote(name), schema.dtype(name));
            }
        }
    }
}
