package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.hash.KeyTable;
import io.broadhead.engine.hash.KeyWords;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.util.Arrays;

/// Finds, for each of some rows, the first of them that has the same key.
///
/// Many rows are split by hash into buckets, which are settled in parallel and each fit the cache.
final class Leaders {
    private static final int ROWS_PER_BUCKET = 1 << 16;
    private static final int MOST_BUCKETS = 256;

    private Leaders() {}

    /// For each of the increasing `rows`, an index into `rows`.
    static int[] among(Table keys, int[] rows, Context context) {
        context.memory().reserve((long) Integer.BYTES * rows.length);
        int[] leaders = new int[rows.length];
        int count = Math.clamp(Integer.highestOneBit(rows.length / ROWS_PER_BUCKET), 1, MOST_BUCKETS);
        // Each row's bucket is needed only until the rows are arranged, so it borrows the result's array.
        Stripe.forEach(rows.length, context, stripe -> hash(keys, rows, stripe, count, leaders, context));
        Partitions buckets = Partitions.of(leaders, 0, count, context);
        new Job(context, count).run(() -> bucket -> settle(keys, rows, buckets, bucket, leaders, context));
        return leaders;
    }

    private static void hash(Table keys, int[] rows, Stripe stripe, int buckets, int[] out, Context context) {
        KeyReader reader = new KeyReader(keys);
        KeyWords words = new KeyWords(keys.schema().dtypes());
        for (int at = stripe.from(); at < stripe.to(); ) {
            context.checkCancelled();
            int count = reader.load(rows, at, stripe.to());
            long[] hashes = words.load(reader.keys(), count);
            for (int i = 0; i < count; i++) {
                // A hash table places keys by the top half of the hash, so buckets use the other.
                out[at++] = (int) (hashes[i] >>> 24) & (buckets - 1);
            }
        }
    }

    private static void settle(Table keys, int[] rows, Partitions buckets, int bucket, int[] leaders, Context context) {
        try (MemoryBudget memory = context.memory().child()) {
            int[] members = buckets.rows();
            int from = buckets.starts()[bucket];
            int size = buckets.starts()[bucket + 1] - from;
            memory.reserve(2L * Integer.BYTES * size);
            int[] memberRows = new int[size];
            Arrays.setAll(memberRows, i -> rows[members[from + i]]);
            int[] firsts = new int[size];
            Arrays.fill(firsts, -1);
            KeyReader reader = new KeyReader(keys);
            KeyTable table = new KeyTable(keys.schema().dtypes(), memory);
            int[] ids = new int[Math.min(size, Batch.MAX_ROWS)];
            for (int at = 0; at < size; ) {
                context.checkCancelled();
                int count = reader.load(memberRows, at, size);
                table.intern(reader.keys(), count, ids);
                for (int i = 0; i < count; i++) {
                    int member = members[from + at++];
                    firsts[ids[i]] = firsts[ids[i]] < 0 ? member : firsts[ids[i]];
                    leaders[member] = firsts[ids[i]];
                }
            }
        }
    }
}
