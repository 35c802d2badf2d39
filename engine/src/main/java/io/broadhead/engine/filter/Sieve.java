package io.broadhead.engine.filter;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.typed.Term;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// One worker's run of a filter's tests. Now and then it tries each on a whole batch, and puts first those
/// that drop the most rows for their cost.
///
/// Tests from the first that can fail on stay in their order.
final class Sieve implements UnaryOperator<Batch> {
    private static final int BATCHES_PER_SAMPLE = 64;

    /// An optional test that passes more than this costs more than it saves.
    private static final double MOST_PASSING = 0.7;

    private static final class Trial {
        final Filter.Test test;
        final Selector selector;
        long passed;

        Trial(Filter.Test test, MemoryBudget memory) {
            this.test = test;
            this.selector = test.newSelector().apply(memory);
        }
    }

    private final List<Trial> trials;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private List<Trial> order;
    private int movable = -1;
    private long batches;
    private long sampled;

    Sieve(List<Filter.Test> tests, MemoryBudget memory) {
        this.trials = tests.stream().map(test -> new Trial(test, memory)).toList();
        this.order = trials;
    }

    @Override
    public Batch apply(Batch batch) {
        // The first batch is spared, since it is often the only one.
        if (batches++ % BATCHES_PER_SAMPLE == 1
                && (trials.size() > 1 || trials.stream().anyMatch(trial -> trial.test.optional()))) {
            sample(batch);
        }
        for (int i = 0; i < order.size() && batch.size() > 0; i++) {
            batch.retain(rows, order.get(i).selector.select(batch, rows));
        }
        return batch;
    }

    private void sample(Batch batch) {
        if (movable < 0) {
            movable = (int) trials.stream()
                    .takeWhile(trial -> trial.test.terms().stream().noneMatch(Term::canFail))
                    .count();
        }
        List<Trial> free = trials.subList(0, movable);
        sampled += batch.size();
        free.forEach(trial -> trial.passed += trial.selector.select(batch, rows));
        order = Stream.concat(
                        free.stream()
                                .filter(trial -> !trial.test.optional()
                                        || (double) trial.passed <= MOST_PASSING * (double) sampled)
                                .sorted(Comparator.comparingDouble(
                                        trial -> (double) (trial.passed - sampled) / trial.test.cost())),
                        trials.stream().skip(movable))
                .toList();
    }
}
