package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.expr.DataType;
import java.util.Arrays;

/// The values of a sort's only key, read back from its sorted words rather than gathered.
final class SortedKey implements Gather.Part {
    private final SortColumn key;
    private final long[] words;
    private final int[] order;
    private final Stripe present;

    /// @param present the positions that are not null
    SortedKey(SortColumn key, long[] words, int[] order, Stripe present) {
        this.present = present;
        this.key = key;
        this.words = words;
        this.order = order;
    }

    /// Whether the sort of a whole column leaves one word that stands for each value.
    static boolean follows(DataType type, SortColumn key) {
        Chunk values = key.values();
        return Layout.of(type) != Layout.VIEW
                && Layout.of(type) != Layout.WIDE
                && values.codebook() == null
                && values.length() - values.nullCount() > Batch.MAX_ROWS;
    }

    @Override
    public Column rows(int from, int to, MemoryBudget memory) {
        DataType type = key.words().type();
        ColumnBuilder result = new ColumnBuilder(type, memory, to - from);
        Vec batch = new Vec(type, Batch.MAX_ROWS);
        for (int start = from; start < to; start += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, to - start);
            batch.noNulls();
            if (start < present.from()
                    || start + count > present.to()
                    || !key.words().read(words, start, count, batch)) {
                key.load(Arrays.copyOfRange(order, start, start + count), count, batch);
            }
            result.append(batch, count);
        }
        return result.finish();
    }
}
