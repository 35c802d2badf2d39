package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;

/// One thread's way to give each row of a probing batch one number, such as an id or a held row, or else
/// -1.
interface Lookup {
    void find(Batch probe, int[] found);

    /// Replaces each number that is found by the array's element there.
    default Lookup then(int[] numbers) {
        return (probe, found) -> {
            find(probe, found);
            for (int i = 0, count = probe.size(); i < count; i++) {
                int missing = found[i] >> 31;
                found[i] = numbers[found[i] & ~missing] | missing;
            }
        };
    }
}
