package io.broadhead.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.Evaluator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Presents one worker's computed terms as a batch.
final class Projector implements UnaryOperator<Batch> {
    private final Evaluator.Results results;
    private final @Nullable Vec[] narrowed;
    private final Batch output;
    private @Nullable Batch input;

    Projector(Evaluator.Results results, int columns) {
        this.results = results;
        this.narrowed = new Vec[columns];
        this.output =
                new Batch(columns, this::load, position -> requireNonNull(input).sourceRow(position));
    }

    @Override
    public Batch apply(Batch batch) {
        input = batch;
        results.compute(batch);
        output.reset(batch.size());
        return output;
    }

    private Vec load(int column, int @Nullable [] rows, int count) {
        Vec all = results.get(column);
        if (rows == null) {
            return all;
        }
        Vec some = narrowed[column];
        if (some == null) {
            some = new Vec(all.type(), count);
            narrowed[column] = some;
        }
        some.ensureCapacity(count);
        return some.gather(all, rows, count);
    }
}
