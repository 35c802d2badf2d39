package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/// Finds the stable order of rows by a most-significant-digit radix sort of their [SortWords].
///
/// The work is a set of disjoint ranges, each of which is split into smaller ones until its rows are in order or tie on
/// every key.
final class Permutation {
    private static final int MOST_TO_INSERT = 24;
    private static final int MOST_DIGIT_BITS = 11;

    /// A range of more rows than this leaves its larger parts to other threads.
    private static final int SHARED_ROWS = 1 << 16;

    private static final int FEWEST_ROWS_TO_HAND_OVER = 256;

    /// One key's words and its values.
    record Key(SortWords words, Chunk values) {
        int firstDepth() {
            return values.validity() == null ? 0 : SortWords.NULLS;
        }
    }

    /// Rows that tie on everything before one depth of one key.
    ///
    /// @param loaded whether their words for that depth are in place
    private record Range(int from, int to, int key, int depth, boolean loaded) {
        int size() {
            return to - from;
        }
    }

    private final List<Key> keys;
    private final Context context;
    private final int[] rows;
    private final long[] words;
    private final int[] spareRows;
    private final long[] spareWords;

    private final boolean @Nullable [] ties;

    private Permutation(List<Key> keys, int[] rows, boolean @Nullable [] ties, Context context) {
        context.memory().reserve((Integer.BYTES + 2L * Long.BYTES) * rows.length);
        this.keys = keys;
        this.context = context;
        this.rows = rows;
        this.ties = ties;
        this.words = new long[rows.length];
        this.spareRows = new int[rows.length];
        this.spareWords = new long[rows.length];
    }

    /// See [Sorter#sortRanges].
    static void sort(List<Key> keys, int[] rows, int[] starts, boolean @Nullable [] ties, Context context) {
        new Permutation(keys, rows, ties, context).sortAll(starts);
    }

    private void sortAll(int[] starts) {
        Queue<Range> large = new ConcurrentLinkedQueue<>();
        new Job(context, Math.ceilDiv(rows.length, SHARED_ROWS)).run(() -> {
            Worker worker = new Worker(large);
            return task -> worker.sortRanges(starts, rangeFrom(starts, task), rangeFrom(starts, task + 1));
        });
        List<Range> round = List.copyOf(large);
        while (!round.isEmpty()) {
            List<Range> ranges = round;
            Queue<Range> handedOver = new ConcurrentLinkedQueue<>();
            new Job(context, ranges.size()).run(() -> {
                Worker worker = new Worker(handedOver);
                return index -> worker.sort(ranges.get(index));
            });
            round = List.copyOf(handedOver);
        }
    }

    /// The first range that starts in a task's share of the rows, or later.
    private static int rangeFrom(int[] starts, int task) {
        int found = Arrays.binarySearch(starts, 0, starts.length - 1, task * SHARED_ROWS);
        return found >= 0 ? found : -found - 1;
    }

    private final class Worker {
        private final Queue<Range> handedOver;
        private final Deque<Range> pending = new ArrayDeque<>();
        private final int[] batch = new int[Math.min(rows.length, Batch.MAX_ROWS)];
        private final Vec[] vectors = keys.stream()
                .map(key -> new Vec(key.words.type(), batch.length))
                .toArray(Vec[]::new);
        private final int[] ends = new int[1 << MOST_DIGIT_BITS];
        private boolean shares;

        Worker(Queue<Range> handedOver) {
            this.handedOver = handedOver;
        }

        /// Loads the words of neighbouring ranges together, since each may be much smaller than a batch.
        void sortRanges(int[] starts, int first, int end) {
            int depth = keys.getFirst().firstDepth();
            load(new Range(starts[first], starts[end], 0, depth, false));
            for (int i = first; i < end; i++) {
                sort(new Range(starts[i], starts[i + 1], 0, depth, true));
            }
        }

        void sort(Range whole) {
            shares = whole.size() > SHARED_ROWS;
            split(whole);
            while (!pending.isEmpty()) {
                split(pending.pop());
            }
        }

        private void split(Range range) {
            if (!range.loaded) {
                load(range);
            }
            if (range.size() <= MOST_TO_INSERT) {
                finish(range.from, range.to, range);
                return;
            }
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            boolean sorted = true;
            for (int i = range.from; i < range.to; i++) {
                sorted &= words[i] >= greatest;
                least = Math.min(least, words[i]);
                greatest = Math.max(greatest, words[i]);
            }
            if (sorted) {
                deferTies(range.from, range.to, range);
            } else {
                distribute(range, least, greatest - least);
            }
        }

        private void load(Range range) {
            for (int start = range.from; start < range.to; start += batch.length) {
                int count = Math.min(batch.length, range.to - start);
                keys.get(range.key).words.write(gather(range.key, start, count), count, range.depth, words, start);
            }
        }

        private Vec gather(int key, int start, int count) {
            context.checkCancelled();
            System.arraycopy(rows, start, batch, 0, count);
            return keys.get(key).values.load(0, batch, count, vectors[key]);
        }

        /// Moves rows into buckets by the leading bits of how far their words lie above the least.
        private void distribute(Range range, long least, long spread) {
            int bits = Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(range.size()) - 1);
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(spread) - bits);
            int buckets = (int) (spread >>> shift) + 1;
            Arrays.fill(ends, 0, buckets, 0);
            for (int i = range.from; i < range.to; i++) {
                ends[(int) ((words[i] - least) >>> shift)]++;
            }
            for (int bucket = 0, start = range.from; bucket < buckets; bucket++) {
                int size = ends[bucket];
                ends[bucket] = start;
                start += size;
            }
            for (int i = range.from; i < range.to; i++) {
                int to = ends[(int) ((words[i] - least) >>> shift)]++;
                spareWords[to] = words[i];
                spareRows[to] = rows[i];
            }
            System.arraycopy(spareWords, range.from, words, range.from, range.size());
            System.arraycopy(spareRows, range.from, rows, range.from, range.size());
            // Neighbouring small buckets are finished by one insertion sort, which moves no row out of its bucket.
            int small = range.from;
            for (int bucket = 0, start = range.from; bucket < buckets; start = ends[bucket++]) {
                if (ends[bucket] - start > MOST_TO_INSERT) {
                    finish(small, start, range);
                    defer(new Range(start, ends[bucket], range.key, range.depth, true));
                    small = ends[bucket];
                }
            }
            finish(small, range.to, range);
        }

        private void finish(int from, int to, Range within) {
            for (int i = from + 1; i < to; i++) {
                long word = words[i];
                int row = rows[i];
                int at = i;
                for (; at > from && words[at - 1] > word; at--) {
                    words[at] = words[at - 1];
                    rows[at] = rows[at - 1];
                }
                words[at] = word;
                rows[at] = row;
            }
            deferTies(from, to, within);
        }

        /// Sends each run of equal words on to its next depth or key.
        private void deferTies(int from, int to, Range within) {
            int start = from;
            for (int end = from + 1; end <= to; end++) {
                if (end == to || words[end] != words[start]) {
                    if (end - start > 1) {
                        deferTie(start, end, within);
                    }
                    start = end;
                }
            }
        }

        private void deferTie(int from, int to, Range within) {
            int depth = keys.get(within.key).words.after(within.depth, words[from]);
            if (depth != SortWords.DONE) {
                boolean longText = vectors[within.key].layout() == Layout.VIEW && within.depth > 0;
                defer(new Range(from, to, within.key, longText ? sharedPrefix(from, to, within.key) : depth, false));
            } else if (within.key + 1 < keys.size()) {
                defer(new Range(
                        from, to, within.key + 1, keys.get(within.key + 1).firstDepth(), false));
            } else if (ties != null) {
                Arrays.fill(ties, from + 1, to, true);
            }
        }

        /// How many bytes all these strings start with. Skipping them keeps long strings from being
        /// loaded for every word.
        private int sharedPrefix(int from, int to, int key) {
            Vec one = gather(key, from, 1);
            int offset = Vec.offset(one.spanAt(0));
            int shared = Vec.length(one.spanAt(0));
            byte[] first = Arrays.copyOfRange(one.bytes(), offset, offset + shared);
            for (int start = from + 1; start < to; start += batch.length) {
                int count = Math.min(batch.length, to - start);
                Vec strings = gather(key, start, count);
                for (int i = 0; i < count; i++) {
                    long span = strings.spanAt(i);
                    int mismatch = Arrays.mismatch(
                            first, 0, shared, strings.bytes(), Vec.offset(span), Vec.offset(span) + Vec.length(span));
                    shared = mismatch < 0 ? shared : mismatch;
                }
            }
            return shared;
        }

        private void defer(Range range) {
            if (shares && range.size() >= FEWEST_ROWS_TO_HAND_OVER) {
                handedOver.add(range);
            } else {
                pending.push(range);
            }
        }
    }
}
