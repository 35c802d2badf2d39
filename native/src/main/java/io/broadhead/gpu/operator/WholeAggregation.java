package io.broadhead.gpu.operator;

import java.util.Optional;
import java.util.function.IntFunction;

/// Dispatches `reduce.h`.
record WholeAggregation() implements Operator {
    /// Enough that the engine has few states to merge, and few enough that a full piece fills a large GPU.
    private static final int ROWS_PER_STATE = 128;

    @Override
    public Optional<Outputs> run(Inputs inputs, IntFunction<Outputs> allocate) {
        int states = Math.ceilDiv(inputs.rows(), ROWS_PER_STATE);
        Outputs outputs = allocate.apply(states);
        inputs.dispatch("reduce", states, outputs.shape(), outputs.results());
        return Optional.of(outputs);
    }
}
