package io.broadhead.engine.schedule;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.QueryCancelledException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// What every operator of one running query shares.
///
/// @param threads the most threads to use, the caller's included
/// @param caller the thread that asked for the result; interrupting it cancels the query
public record Context(MemoryBudget memory, int threads, Simd simd, Thread caller) {
    /// For work on the calling thread that belongs to no query.
    public static Context alone(MemoryBudget memory) {
        return new Context(memory, 1, Simd.best(), Thread.currentThread());
    }

    /// Stops the work in hand if the query was cancelled.
    public void checkCancelled() {
        if (caller.isInterrupted()) {
            throw QueryCancelledException.interrupted();
        }
    }

    /// This context for work that is itself one worker's task, or is too small to share.
    public Context onOneThread() {
        return new Context(memory, 1, simd, caller);
    }

    public Context with(MemoryBudget budget) {
        return new Context(budget, threads, simd, caller);
    }

    /// Computes `count` results in parallel.
    public <T> List<T> map(int count, IntFunction<T> task) {
        if (count <= 1) {
            checkCancelled();
            return count == 0 ? List.of() : Collections.singletonList(task.apply(0));
        }
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        new Job(this, count).run(() -> index -> results.set(index, task.apply(index)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }
}
