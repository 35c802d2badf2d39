package io.broadhead.gpu.operator;

import java.util.Optional;
import java.util.function.IntFunction;

/// The dispatches of one kind of stage. An instance serves the pieces of one table, in order.
sealed interface Operator permits Projection, WholeAggregation, HashGrouping {
    /// Adds a piece's dispatches. The last of them may be left for the caller to run.
    ///
    /// @param allocate makes room for an output of so many rows
    /// @return the output, or nothing if the CPU must run the stage
    Optional<Outputs> run(Inputs inputs, IntFunction<Outputs> allocate);
}
