package io.broadhead.engine.partition;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;

/// Numbers keys of one word, of which there are many, without leaving the cache.
///
/// Each block of rows arranges its own hashes by bucket. Each bucket then gathers its run from every block, and
/// finds for each hash its *leader*: the first place that holds it. Last, the blocks number the leaders in the
/// order of their rows. The hash is one to one, so no key is compared.
final class ScatteredGroups {
    private static final int BLOCK_ROWS = 1 << 16;
    private static final int MOST_BLOCKS = 1 << 10;
    private static final int BUCKET_ROWS = 1 << 14;
    private static final int MOST_BUCKET_BITS = 12;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private final Context context;
    private final List<Stripe> blocks;
    private final int bucketBits;

    /// Each row's place, and in the end its group.
    private final int[] ids;

    /// At each place a hash, then the place of its leader, and at a leader in the end its group.
    private final MemorySegment places;

    /// For each block, the first place of each bucket and then its end.
    private final int[][] starts;

    private final AtomicIntegerArray leadersByBlock;

    private ScatteredGroups(int[] ids, Context context) {
        this.context = context;
        this.ids = ids;
        this.blocks = Stripe.cut(ids.length, Math.min(Math.ceilDiv(ids.length, BLOCK_ROWS), MOST_BLOCKS));
        this.bucketBits =
                Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(ids.length / BUCKET_ROWS), 1, MOST_BUCKET_BITS);
        this.places = context.memory().allocate((long) Long.BYTES * ids.length).segment();
        context.memory().reserve(((long) Integer.BYTES * blocks.size()) << bucketBits);
        this.starts = new int[blocks.size()][(1 << bucketBits) + 1];
        this.leadersByBlock = new AtomicIntegerArray(blocks.size());
    }

    /// Fills `ids`, and gives each group's first row.
    static int[] number(PackedKeys keys, int[] ids, Context context) {
        return new ScatteredGroups(ids, context).number(keys);
    }

    private int[] number(PackedKeys keys) {
        new Job(context, blocks.size()).run(() -> {
            long[] hashes = blockOfWords();
            long[] arranged = blockOfWords();
            return block -> arrange(keys, block, hashes, arranged);
        });
        new Job(context, 1 << bucketBits).run(() -> new Bucket()::findLeaders);
        int[] bases = new int[blocks.size() + 1];
        for (int block = 0; block < blocks.size(); block++) {
            bases[block + 1] = bases[block] + leadersByBlock.get(block);
        }
        int[] firstRows = new int[bases[blocks.size()]];
        new Job(context, blocks.size()).run(() -> {
            long[] leaders = blockOfWords();
            return block -> numberLeaders(blocks.get(block), bases[block], leaders, firstRows);
        });
        if (firstRows.length < ids.length) {
            new Job(context, blocks.size()).run(() -> block -> numberFollowers(blocks.get(block)));
        }
        return firstRows;
    }

    private long[] blockOfWords() {
        int rows = Math.ceilDiv(ids.length, blocks.size());
        context.memory().reserve((long) Long.BYTES * rows);
        return new long[rows];
    }

    private static long hash(long word) {
        long mixed = (word ^ (word >>> 32)) * GOLDEN;
        return (mixed ^ (mixed >>> 32)) * GOLDEN;
    }

    private void arrange(PackedKeys keys, int block, long[] hashes, long[] arranged) {
        Stripe rows = blocks.get(block);
        int shift = Long.SIZE - bucketBits;
        int[] next = new int[1 << bucketBits];
        var _ = keys.forEachBatch(rows, (words, first, count) -> {
            for (int i = 0, at = first - rows.from(); i < count; i++) {
                long hash = hash(words[i]);
                hashes[at + i] = hash;
                next[(int) (hash >>> shift)]++;
            }
            return true;
        });
        int[] own = starts[block];
        own[0] = rows.from();
        for (int bucket = 0; bucket < next.length; bucket++) {
            own[bucket + 1] = own[bucket] + next[bucket];
            next[bucket] = own[bucket] - rows.from();
        }
        for (int i = 0, from = rows.from(); i < rows.size(); i++) {
            int place = next[(int) (hashes[i] >>> shift)]++;
            arranged[place] = hashes[i];
            ids[from + i] = place;
        }
        write(arranged, rows.from(), rows.size());
    }

    private void read(int place, int count, long[] out) {
        MemorySegment.copy(places, JAVA_LONG, (long) Long.BYTES * place, out, 0, count);
    }

    private void write(long[] words, int place, int count) {
        MemorySegment.copy(words, 0, places, JAVA_LONG, (long) Long.BYTES * place, count);
    }

    /// One worker's table, which serves bucket after bucket.
    private final class Bucket {
        private static final int FIRST_SLOTS = 1 << 12;

        private final long[] run = blockOfWords();
        private long[] hashes = {};

        /// A leader's place plus one, or 0 in a free slot.
        private int[] leaders = {};

        void findLeaders(int bucket) {
            Arrays.fill(leaders, 0);
            int size = 0;
            for (int block = 0; block < starts.length; block++) {
                int from = starts[block][bucket];
                int count = starts[block][bucket + 1] - from;
                while (size + count > leaders.length / 3) {
                    grow();
                }
                read(from, count, run);
                int found = settle(from, count);
                write(run, from, count);
                leadersByBlock.addAndGet(block, found);
                size += found;
            }
        }

        private int slotOf(long hash) {
            int at = (int) (hash << bucketBits >>> Long.numberOfLeadingZeros(leaders.length - 1));
            while (leaders[at] != 0 && hashes[at] != hash) {
                at = (at + 1) & (leaders.length - 1);
            }
            return at;
        }

        /// Replaces each hash of the run by its leader's place, and gives how many lead themselves.
        private int settle(int from, int count) {
            int found = 0;
            for (int i = 0; i < count; i++) {
                int at = slotOf(run[i]);
                if (leaders[at] == 0) {
                    hashes[at] = run[i];
                    leaders[at] = from + i + 1;
                    found++;
                }
                run[i] = leaders[at] - 1L;
            }
            return found;
        }

        private void grow() {
            long[] oldHashes = hashes;
            int[] oldLeaders = leaders;
            int slots = Math.max(FIRST_SLOTS, 2 * leaders.length);
            context.memory().reserve((long) (Long.BYTES + Integer.BYTES) * (slots - leaders.length));
            hashes = new long[slots];
            leaders = new int[slots];
            for (int old = 0; old < oldLeaders.length; old++) {
                if (oldLeaders[old] != 0) {
                    int at = slotOf(oldHashes[old]);
                    hashes[at] = oldHashes[old];
                    leaders[at] = oldLeaders[old];
                }
            }
        }
    }

    /// Leaves every other row with the complement of its leader's place.
    private void numberLeaders(Stripe rows, int base, long[] leaders, int[] firstRows) {
        read(rows.from(), rows.size(), leaders);
        int next = base;
        for (int row = rows.from(); row < rows.to(); row++) {
            int place = ids[row];
            int leader = (int) leaders[place];
            if (leader == rows.from() + place) {
                firstRows[next] = row;
                leaders[place] = next;
                ids[row] = next++;
            } else {
                ids[row] = ~leader;
            }
        }
        if (firstRows.length < ids.length) {
            write(leaders, rows.from(), rows.size());
        }
    }

    private void numberFollowers(Stripe rows) {
        for (int row = rows.from(); row < rows.to(); row++) {
            if (ids[row] < 0) {
                ids[row] = (int) places.getAtIndex(JAVA_LONG, ~ids[row]);
            }
        }
    }
}
