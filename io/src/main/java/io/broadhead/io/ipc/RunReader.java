package io.broadhead.io.ipc;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Unreadable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Loads one run-end encoded Arrow array, repeating each value for the rows of its run.
final class RunReader implements ArrayReader.Loader {
    private final MemoryBudget memory;
    private final ArrayReader values;
    private final long[] ends;

    RunReader(StoredBatch.Array array, MemoryBudget budget) {
        StoredBatch.Array stored = array.children().getFirst();
        Unreadable.check(
                stored.nullCount() == 0
                        && stored.rows() <= array.children().getLast().rows(),
                "a run lacks its end or its value");
        this.memory = budget.child();
        try (ArrayReader reader = new ArrayReader(stored, budget)) {
            memory.reserve((long) Long.BYTES * stored.rows());
            this.ends = new long[stored.rows()];
            WordReader words = new WordReader();
            for (int start = 0, count; start < ends.length; start += count) {
                count = Math.min(Batch.MAX_ROWS, ends.length - start);
                System.arraycopy(words.of(reader.load(start, null, count), count), 0, ends, start, count);
            }
        }
        long last = 0;
        for (long end : ends) {
            Unreadable.check(end > last, "run ends do not ascend");
            last = end;
        }
        Unreadable.check(last >= array.rows(), "runs end before their rows do");
        this.values = new ArrayReader(array.children().getLast(), budget);
    }

    @Override
    public void load(int start, int @Nullable [] rows, int count, Vec out) {
        int[] runs = new int[count];
        int[] picks = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = ArrayReader.row(start, rows, i);
            if (found == 0 || !holds(runs[found - 1], row)) {
                int place = Arrays.binarySearch(ends, row);
                runs[found++] = place >= 0 ? place + 1 : -place - 1;
            }
            picks[i] = found - 1;
        }
        out.gather(values.load(0, runs, found), picks, count);
    }

    private boolean holds(int run, int row) {
        return row < ends[run] && (run == 0 || row >= ends[run - 1]);
    }

    @Override
    public void close() {
        values.close();
        memory.close();
    }
}
