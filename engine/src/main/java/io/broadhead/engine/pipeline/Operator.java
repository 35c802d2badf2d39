package io.broadhead.engine.pipeline;

import java.util.function.UnaryOperator;
import java.util.function.Consumer;
import io.broadhead.expr.Schema;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.typed.Term;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.lazy.step.Output;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.column.Batch;
import java.util.List;

/// A step that changes batches as they pass. Workers share it.
public interface Operator {
    /// One worker's function from a batch to the next step's batch, which is valid as long as the first is.
    UnaryOperator<Batch> newWorker(MemoryBudget memory);

    static Operator filter(Schema input, List<Term> conditions, Simd simd) {
        Filter filter = new Filter(input, conditions, simd);
        return memory -> {
            Consumer<Batch> narrow = filter.newWorker(memory);
            return batch -> {
                narrow.accept(batch);
                return batch;
            };
        };
    }

    static Operator project(Schema input, List<Output> outputs) {
        Evaluator evaluator = new Evaluator(input, outputs.stream().map(Output::term).toList());
        return memory -> new Projector(evaluator.newResults(memory), outputs.size());
    }
}
