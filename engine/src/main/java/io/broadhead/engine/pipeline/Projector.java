package io.broadhead.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Presents one worker's computed terms as a batch. A column that is only passed on is still loaded as late
/// as can be.
final class Projector implements UnaryOperator<Batch>, Batch.Loader {
    private final Evaluator.Results results;
    private final int[] origins;

    /// The columns that share their origin. Loading some rows of one would overwrite what was loaded of another.
    private final boolean[] repeated;

    private final @Nullable Vec[] narrowed;
    private final Batch output;
    private @Nullable Batch input;

    private Projector(Evaluator.Results results, int[] origins) {
        this.results = results;
        this.origins = origins;
        this.repeated = new boolean[origins.length];
        Map<Integer, Integer> firsts = new HashMap<>();
        for (int i = 0; i < origins.length; i++) {
            if (firsts.putIfAbsent(origins[i], i) instanceof Integer first) {
                repeated[first] = true;
                repeated[i] = true;
            }
        }
        this.narrowed = new Vec[origins.length];
        this.output = new Batch(origins.length, this, position -> input().sourceRow(position));
    }

    static Operator of(Evaluator evaluator, int[] origins, MemoryBudget memory) {
        return Operator.mapping(() -> new Projector(evaluator.newResults(memory), origins));
    }

    private Batch input() {
        return requireNonNull(input);
    }

    @Override
    public Batch apply(Batch batch) {
        input = batch;
        results.compute(batch);
        output.reset(batch.size());
        return output;
    }

    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        if (origins[column] >= 0 && !repeated[column]) {
            return input().column(origins[column], rows, count);
        }
        Vec all = results.get(column);
        return rows == null
                ? all
                : Batch.room(narrowed, column, all.type(), count).gather(all, rows, count);
    }

    @Override
    public @Nullable StoredWords inPlace(int column) {
        return origins[column] < 0 ? null : input().inPlace(origins[column]);
    }

    @Override
    public int magnitude(int column) {
        return origins[column] < 0 ? Long.SIZE : input().magnitude(origins[column]);
    }
}
