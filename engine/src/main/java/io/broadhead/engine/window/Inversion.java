package io.broadhead.engine.window;

import java.util.Arrays;

/// Gives each position of a result the last position of some indices that names it.
final class Inversion implements Kernel {
    private final Operand column;
    private final long[] indices;
    private final long[] sources;
    private final long[] targets;
    private final String label;

    /// For each target of the present partition, the number of its source, or 0 if it has none.
    private final int[] named;

    /// `sources` numbers the indices of each partition from 1, and `targets` its results.
    Inversion(Operand indices, Operand sources, Operand targets, String label) {
        this.column = indices;
        this.indices = indices.words();
        this.sources = sources.words();
        this.targets = targets.words();
        this.label = label;
        indices.memory().reserve((long) Integer.BYTES * indices.size());
        this.named = new int[indices.size() + 1];
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            if (index == cells.starts[i]) {
                enter(index, cells.ends[i]);
            }
            int source = named[(int) targets[index]];
            cells.nulls[i] = source == 0;
            cells.words[i] = source - 1L;
        }
    }

    private void enter(int start, int end) {
        int length = (int) Arrays.stream(targets, start, end).max().orElseThrow();
        Arrays.fill(named, 0, length + 1, 0);
        for (int index = start; index < end; index++) {
            if (column.isValid(index)) {
                if (Long.compareUnsigned(indices[index], length) >= 0) {
                    throw Takes.outOfRange(label, indices[index], length, sources[index] - 1);
                }
                int target = (int) indices[index] + 1;
                named[target] = Math.max(named[target], (int) sources[index]);
            }
        }
    }
}
