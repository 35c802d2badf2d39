package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;

/// One thread's way to list the held rows that may match each row of a probing batch.
interface Candidates {
    void start(Batch probe);

    /// Writes up to `most` more of a row's candidates from `out[at]` on. It gives how many, which is fewer only
    /// at their end.
    int next(int row, int[] out, int at, int most);

    /// The one row that a lookup finds.
    static Candidates of(Lookup rows) {
        int[] found = new int[Batch.MAX_ROWS];
        return new Candidates() {
            @Override
            public void start(Batch probe) {
                rows.find(probe, found);
            }

            @Override
            public int next(int row, int[] out, int at, int most) {
                out[at] = found[row];
                found[row] = -1;
                return ~out[at] >>> 31;
            }
        };
    }
}
