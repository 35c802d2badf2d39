package io.broadhead.engine.sort;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Finds the stable order of rows by a most-significant-digit radix sort of their [SortWords].
///
/// The work is a set of disjoint ranges. One that is too large for the cache is split by its leading digit,
/// by all
/// threads together if it is a large share of the rows. Rows whose words tie become a range for the next
/// [Place].
final class Permutation {

    private static final int ROWS_PER_TASK = 1 << 16;

    /// Rows that agree in everything before `place`, apart from their words if those are loaded.
    ///
    /// @param loaded where the rows and their words lie, or null if they have no words yet
    private record Range(
            int from, int to, Place place, @Nullable Items loaded) {
        int size() {
            return to - from;
        }
    }

    private final List<SortColumn> keys;
    private final boolean @Nullable [] ties;
    private final Context context;
    private final Items items;
    private final Items spare;
    private final int mostForOneThread;
    private final Queue<Range> shared = new ConcurrentLinkedQueue<>();
    private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();

    /// The positions that must get their own rows. Ranges outside them are left unsorted.
    private Stripe wanted = new Stripe(0, Integer.MAX_VALUE);

    /// See [Sorter#sortRanges].
    ///
    /// @param longest the most rows that any range has
    Permutation(List<SortColumn> keys, int[] rows, boolean @Nullable [] ties, int longest, Context context) {
        int words = longest > Batch.MAX_ROWS ? rows.length : 0;
        context.memory().reserve((long) (Long.BYTES + Items.BYTES) * words);
        this.keys = keys;
        this.ties = ties;
        this.context = context;
        this.items = new Items(new long[words], rows);
        this.spare = new Items(words);
        this.mostForOneThread = context.threads() == 1
                ? rows.length
                : Math.max(CacheSort.MOST_ITEMS, rows.length / context.threads() / 4);
    }

    /// Sorts one range so far as to put the right rows at some positions, and before and after them.
    void sortOnly(Stripe range, Stripe positions) {
        wanted = positions;
        sort(new int[] {range.from(), range.to()});
    }

    /// Sorts each range of the rows.
    void sort(int[] starts) {
        Place first = Place.first(keys, 0);
        inParallel(Math.ceilDiv(items.rows().length, ROWS_PER_TASK), (worker, task) -> {
            for (int i = rangeFrom(starts, task), end = rangeFrom(starts, task + 1); i < end; i++) {
                worker.add(starts[i], starts[i + 1], first);
            }
        });
        while (!shared.isEmpty()) {
            List<Range> parts = split(shared.remove(), context);
            inParallel(parts.size(), (worker, part) -> worker.pending.push(parts.get(part)));
        }
    }

    /// After sorting one range of more than a batch by a key that is one word, that word for each position.
    long[] words() {
        return items.words();
    }

    /// The first range that starts in a task's rows or later.
    private static int rangeFrom(int[] starts, int task) {
        int found = Arrays.binarySearch(starts, (int) Math.min(starts[starts.length - 1], (long) task * ROWS_PER_TASK));
        return found >= 0 ? found : -found - 1;
    }

    private void inParallel(int tasks, ObjIntConsumer<Worker> start) {
        new Job(context, tasks).run(() -> task -> {
            Worker worker = Objects.requireNonNullElseGet(idle.poll(), Worker::new);
            start.accept(worker, task);
            worker.finish();
            idle.add(worker);
        });
    }

    private Range withWords(Range range, Context threads) {
        if (range.loaded != null) {
            return range;
        }
        Place next = new WordPacker(items, spare.words(), new Stretch(range.from, range.to, threads)).pack(range.place);
        return new Range(range.from, range.to, next, items);
    }

    /// Moves a range's rows into buckets by their leading digit, from one set of arrays to the other.
    private List<Range> split(Range whole, Context threads) {
        Range range = withWords(whole, threads);
        Items source = requireNonNull(range.loaded);
        Stretch stretch = new Stretch(range.from, range.to, threads);
        Extent extent = stretch.map((from, to) -> Extent.of(source.words(), from, to)).stream()
                .reduce(Extent::then)
                .orElseThrow();
        if (extent.bits() == 0 || (extent.sorted() && !looksAtTies(range))) {
            stretch.forEach((from, to) -> source.copy(from, items, from, to - from));
            return looksAtTies(range) ? List.of(new Range(range.from, range.to, range.place, null)) : List.of();
        }
        Items target = extent.sorted() ? source : source.equals(items) ? spare : items;
        return RadixPass.split(source, target, stretch, extent).stream()
                .map(bucket -> new Range(bucket.from(), bucket.to(), range.place, target))
                .toList();
    }

    private boolean isWanted(int from, int to) {
        return from < wanted.to() && wanted.from() < to;
    }

    private boolean looksAtTies(Range range) {
        return ties != null || !range.place.isEnd();
    }

    private final class Worker {
        private final Deque<Range> pending = new ArrayDeque<>();
        private final CacheSort sorter;
        private final @Nullable TieBreaker[] breakers = new TieBreaker[keys.size()];

        Worker() {
            int capacity =
                    Math.min(items.rows().length, items.words().length == 0 ? Batch.MAX_ROWS : CacheSort.MOST_ITEMS);
            context.memory().reserve((long) Items.BYTES * capacity);
            sorter = new CacheSort(new Items(capacity));
        }

        /// Takes rows that agree in everything before a place.
        void add(int from, int to, Place place) {
            if (place.isEnd() && ties != null) {
                Arrays.fill(ties, from + 1, to, true);
            } else if (place.isEnd() || to - from < 2 || !isWanted(from, to)) {
                return;
            } else if (to - from <= Batch.MAX_ROWS) {
                breaker(place.key()).add(from, to, place.depth());
            } else {
                pending.push(new Range(from, to, place, null));
            }
        }

        private TieBreaker breaker(int key) {
            TieBreaker breaker = breakers[key];
            if (breaker == null) {
                Place next = Place.first(keys, key + 1);
                breaker = new TieBreaker(keys.get(key), items.rows(), sorter, (from, to) -> add(from, to, next));
                breakers[key] = breaker;
            }
            return breaker;
        }

        void finish() {
            while (!pending.isEmpty()) {
                context.checkCancelled();
                sort(pending.pop());
            }
            for (TieBreaker breaker : breakers) {
                if (breaker != null) {
                    breaker.flush();
                }
            }
        }

        private void sort(Range whole) {
            if (whole.loaded == null && whole.place.isEnd()) {
                add(whole.from, whole.to, whole.place);
            } else if (!isWanted(whole.from, whole.to)) {
                Objects.requireNonNullElse(whole.loaded, items).copy(whole.from, items, whole.from, whole.size());
            } else if (whole.size() > mostForOneThread) {
                shared.add(whole);
            } else if (whole.size() > CacheSort.MOST_ITEMS) {
                split(whole, context.onOneThread()).forEach(pending::push);
            } else {
                Range range = withWords(whole, context.onOneThread());
                sorter.sort(requireNonNull(range.loaded), items, range.from, range.to);
                if (looksAtTies(range)) {
                    items.forEachTie(range.from, range.to, (from, to) -> add(from, to, range.place));
                }
            }
        }
    }
}
