package io.broadhead.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.QueryCancelledException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobTest {
    private final Context context = new Context(MemoryBudget.byDefault(), 4, Simd.best(), Thread.currentThread());

    @Test
    void runsEveryTaskOnce() {
        AtomicIntegerArray runs = new AtomicIntegerArray(10_000);
        new Job(context, runs.length()).run(() -> runs::incrementAndGet);
        assertThat(IntStream.range(0, runs.length()).map(runs::get).distinct()).containsExactly(1);
    }

    @Test
    void raisesTheLowestTasksFailureEvenIfAnotherComesFirst() {
        CompletableFuture<Boolean> laterFailed = new CompletableFuture<>();
        assertThatThrownBy(() -> new Job(context, 2).run(() -> task -> {
                    var _ = task == 0 ? laterFailed.join() : laterFailed.complete(true);
                    throw new IllegalStateException("task " + task);
                }))
                .hasMessage("task 0");
    }

    @Test
    void forgetsTheFailureOfATaskThatTurnsOutNotToBeNeeded() {
        CompletableFuture<Boolean> laterFailed = new CompletableFuture<>();
        Job job = new Job(context, 2);
        job.run(() -> task -> {
            if (task == 1) {
                laterFailed.complete(true);
                throw new IllegalStateException("not needed");
            }
            laterFailed.join();
            job.skipFrom(1);
        });
        assertThat(laterFailed).isCompleted();
    }

    @Test
    void stopsOnAnInterruptAndLeavesTheFlagSet() {
        AtomicInteger started = new AtomicInteger();
        assertThatThrownBy(() -> new Job(context, 1000).run(() -> _ -> {
                    started.incrementAndGet();
                    context.caller().interrupt();
                }))
                .isInstanceOf(QueryCancelledException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(started.get()).isBetween(1, 8);
    }
}
