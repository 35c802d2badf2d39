package io.broadhead.gpu;

import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.group.Grouping;
import io.broadhead.gpu.join.AsOfJoin;
import io.broadhead.gpu.join.Joins;
import io.broadhead.gpu.join.Uniqueness;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.operator.Slice;
import io.broadhead.gpu.reshape.AttachedColumn;
import io.broadhead.gpu.reshape.CopiedRows;
import io.broadhead.gpu.reshape.EndToEnd;
import io.broadhead.gpu.reshape.NumberedRows;
import io.broadhead.gpu.reshape.PickedRows;
import io.broadhead.gpu.reshape.SideBySide;
import io.broadhead.gpu.sort.Sorting;
import io.broadhead.gpu.sort.UniqueRows;
import io.broadhead.gpu.window.TimeGrouping;
import io.broadhead.gpu.window.Windowing;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.Copies;
import io.broadhead.lazy.step.Distinct;
import io.broadhead.lazy.step.Explode;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Pick;
import io.broadhead.lazy.step.RowIndex;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Validate;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowRows;

/// Chooses the operator for each operation.
final class Operators {
    private Operators() {}

    /// @throws UnsupportedStageException if there is none
    static Operator of(Operation operation) {
        return switch (operation) {
            case Stage.Projection stage -> new Projection(stage.conditions(), stage.outputs());
            case Stage.Grouping stage -> new Grouping(stage);
            case Operation.Single(Step step) -> of(step);
        };
    }

    private static Operator of(Step step) {
        return switch (step) {
            case Step.Limit limit -> new Slice(limit);
            case Step.Concat concat -> new EndToEnd(concat);
            case Step.Beside beside -> new SideBySide(beside);
            case Step.Attach attach -> new AttachedColumn(attach);
            case Pick pick -> new PickedRows(pick);
            case RowIndex index -> new NumberedRows(index);
            case Copies copies -> new CopiedRows(copies);
            case Window window -> new Windowing(window);
            case WindowRows windows -> new TimeGrouping(windows);
            case JoinStep join -> Joins.of(join);
            case AsOfStep join -> new AsOfJoin(join);
            case Validate validate -> new Uniqueness(validate);
            case Explode _ -> throw new UnsupportedStageException("no kernel reads lists");
            case Step.Sort sort -> new Sorting(sort);
            case Distinct distinct -> new UniqueRows(distinct);
            default -> throw new UnsupportedStageException("there are no kernels for it");
        };
    }
}
