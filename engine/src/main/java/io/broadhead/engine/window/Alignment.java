package io.broadhead.engine.window;

import io.broadhead.expr.ComputeException;

/// Sets two arrangements of a partition side by side: picks for each row the one that has the same number
/// in the other.
final class Alignment implements Kernel {
    private final String description;
    private final long[] sources;
    private final long[] targets;

    /// The index that has each source number of the present partition.
    private final int[] holders;

    private boolean repeats;

    /// Each column numbers some of each partition's rows from 1, and is null at the others.
    Alignment(Operand sources, Operand targets, String description) {
        this.description = description;
        this.sources = sources.words();
        this.targets = targets.words();
        sources.memory().reserve((long) Integer.BYTES * sources.size());
        this.holders = new int[sources.size() + 1];
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            if (index == cells.starts[i]) {
                enter(index, cells.ends[i]);
            }
            cells.nulls[i] = targets[index] == 0;
            cells.words[i] = holders[repeats ? 1 : (int) targets[index]];
        }
    }

    private void enter(int start, int end) {
        int given = locate(sources, start, end, holders);
        long wanted = 0;
        for (int index = start; index < end; index++) {
            wanted = Math.max(wanted, targets[index]);
        }
        repeats = given == 1;
        if (given != wanted && !repeats) {
            throw new ComputeException(description + " has " + given + " values, and stands where there are " + wanted
                    + "; lengths must agree, unless the first is 1");
        }
    }

    /// Notes in `holders` the index that has each of one partition's numbers, and gives how many there are.
    static int locate(long[] numbers, int start, int end, int[] holders) {
        long count = 0;
        for (int index = start; index < end; index++) {
            holders[(int) numbers[index]] = index;
            count = Math.max(count, numbers[index]);
        }
        return (int) count;
    }
}
