package io.broadhead.gpu.join;

import io.broadhead.gpu.operator.Operator;
import io.broadhead.lazy.step.JoinStep;

/// Chooses how a join finds its candidates.
public final class Joins {
    private Joins() {}

    /// The operator that runs a join.
    ///
    /// @throws UnsupportedStageException if it must stay on the CPU
    public static Operator of(JoinStep step) {
        return RangeJoin.suits(step) ? RangeJoin.of(step) : new KeyJoin(step);
    }
}
