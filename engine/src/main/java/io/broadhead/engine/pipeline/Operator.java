package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Something that a pipeline's batches pass through. It may give any number of batches for each.
public interface Operator {
    /// One thread's part, which hands its batches to `next` and stops when that wants no more.
    Sink.Worker newWorker(Predicate<Batch> next);

    /// An operator that gives one batch for each, valid as long as the first is.
    static Operator mapping(Supplier<UnaryOperator<Batch>> newFunction) {
        return next -> {
            UnaryOperator<Batch> function = newFunction.get();
            return batch -> next.test(function.apply(batch));
        };
    }
}
