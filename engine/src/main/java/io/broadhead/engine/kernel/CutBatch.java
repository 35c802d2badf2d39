package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Presents one worker's batch with two more columns for each [Cut] of a kernel: its values, then its
/// failures.
final class CutBatch implements Batch.Loader {
    private final int width;
    private final List<Cut.Worker> cuts;
    private final Batch extended;
    private @Nullable Batch input;

    CutBatch(int width, List<Cut> cuts, MemoryBudget memory) {
        this.width = width;
        this.cuts = cuts.stream().map(cut -> cut.newWorker(memory)).toList();
        this.extended = new Batch(
                width + 2 * cuts.size(), this, row -> requireNonNull(input).sourceRow(row));
    }

    /// The batch that the kernel reads, which is not to be narrowed.
    Batch extend(Batch batch) {
        if (cuts.isEmpty()) {
            return batch;
        }
        input = batch;
        cuts.forEach(cut -> cut.compute(batch));
        extended.reset(batch.size());
        return extended;
    }

    Cut.Worker cut(int index) {
        return cuts.get(index);
    }

    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        if (column < width) {
            return requireNonNull(input).column(column);
        }
        Cut.Worker cut = cuts.get((column - width) / 2);
        return (column - width) % 2 == 0 ? cut.values() : cut.failed();
    }
}
