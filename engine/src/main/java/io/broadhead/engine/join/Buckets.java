package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Held rows grouped by id: those of an id lie from `starts[id]` up to `starts[id + 1]` in `rows`.
record Buckets(int[] starts, int[] rows) {
    /// Leaves out the rows with no id.
    ///
    /// @param order the rows to take, in the order that each bucket keeps; null for all, in their own
    static Buckets of(int[] ids, int idLimit, int @Nullable [] order, MemoryBudget memory) {
        int count = order == null ? ids.length : order.length;
        memory.reserve(Integer.BYTES * (idLimit + 2L + count));
        // Two places up while counting and one while filling, each start ends in its own place.
        int[] starts = new int[idLimit + 2];
        for (int i = 0; i < count; i++) {
            int id = ids[order == null ? i : order[i]];
            starts[id + 2] += id < 0 ? 0 : 1;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        int[] rows = new int[starts[idLimit + 1]];
        for (int i = 0; i < count; i++) {
            int row = order == null ? i : order[i];
            if (ids[row] >= 0) {
                rows[starts[ids[row] + 1]++] = row;
            }
        }
        return new Buckets(starts, rows);
    }

    /// All of `count` rows under the id 0.
    static Buckets ofAll(int count, MemoryBudget memory) {
        memory.reserve((long) Integer.BYTES * count);
        return new Buckets(new int[] {0, count}, IntStream.range(0, count).toArray());
    }

    /// For each probing row, the bucket of the id that a lookup finds.
    Candidates candidates(Lookup ids) {
        int[] from = new int[Batch.MAX_ROWS];
        int[] to = new int[Batch.MAX_ROWS];
        return new Candidates() {
            @Override
            public void start(Batch probe) {
                ids.find(probe, from);
                for (int i = 0, count = probe.size(); i < count; i++) {
                    to[i] = starts[from[i] + 1];
                    from[i] = starts[Math.max(0, from[i])];
                }
            }

            @Override
            public int next(int row, int[] out, int at, int most) {
                int first = from[row];
                int count = Math.min(most, to[row] - first);
                for (int i = 0; i < count; i++) {
                    out[at + i] = rows[first + i];
                }
                from[row] = first + count;
                return count;
            }
        };
    }
}
