package io.broadhead.engine.device;

import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// What one operator of a plan does, as a device is offered it.
public sealed interface Operation permits Stage, Operation.Single {
    /// The columns of each of its inputs.
    List<Schema> inputs();

    /// A step that is an operator of its own. The steps below it count only for their schemas.
    record Single(Step step) implements Operation {
        @Override
        public List<Schema> inputs() {
            return step.inputs().stream().map(Step::schema).toList();
        }
    }
}
