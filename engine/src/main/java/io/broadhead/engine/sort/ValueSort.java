package io.broadhead.engine.sort;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.DataType;
import io.broadhead.expr.SortOrder;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/// Sorts a column on its own, where values that tie are alike in every way, and so no row needs to be tracked.
///
/// One pass counts the values' [Ranks] by a fine digit. Neighbouring digits are then joined into buckets of about one
/// size, however the values are spread, and a second pass fills those. Each is sorted in the cache.
final class ValueSort {
    private static final int SAMPLES = 256;
    private static final int BUCKET_ROWS = 1 << 14;
    private static final int MOST_BUCKET_ROWS = 1 << 18;
    private static final int MOST_DIGIT_BITS = 18;
    private static final int ROWS_PER_DIGIT_BITS = 5;

    private final Column values;
    private final Ranks order;
    private final Context context;
    private final List<Stripe> stripes;

    /// A rank's digit is how far its leading bits lie above `base`. Those beyond the sample's go to the end digits.
    private final int shift;

    private final long base;
    private final int digits;

    /// Set where ties would show their order: a NaN ties with one of other bits, and -0.0 with 0.0.
    private volatile boolean vague;

    private ValueSort(Column values, Ranks order, Extent sample, Context context) {
        int bits = Math.clamp(Extent.bitsOf(values.length()) - ROWS_PER_DIGIT_BITS, 1, MOST_DIGIT_BITS);
        this.values = values;
        this.order = order;
        this.context = context;
        this.stripes = Stripe.cut((int) values.length(), context.threads());
        this.shift = Math.max(1, sample.bits() - bits);
        this.base = sample.least() >> shift;
        this.digits = (int) ((sample.greatest() >> shift) - base) + 1;
    }

    /// Nothing for a column that is better left to a [Permutation].
    static Optional<Column> of(Column values, SortOrder order, Context context) {
        if (values.length() < Stripe.fewestRows()
                || values.length() > ColumnBuilder.MOST_CHUNK_ROWS
                || !Ranks.exist(values.type())
                || !values.codebooks().isEmpty()) {
            return Optional.empty();
        }
        Ranks ranks = new Ranks(values.type(), order.descending());
        try (MemoryBudget scratch = context.memory().child()) {
            return sample(values, ranks, scratch)
                    .filter(sample -> !sample.sorted())
                    .flatMap(sample ->
                            new ValueSort(values, ranks, sample, context.with(scratch)).sort(context.memory()))
                    .map(sorted -> {
                        Column nulls =
                                Tabulation.nulls(values.type(), (int) (values.length() - sorted.length()), context);
                        return Column.concat(
                                values.type(), order.nullsFirst() ? List.of(nulls, sorted) : List.of(sorted, nulls));
                    });
        }
    }

    private static Optional<Extent> sample(Column values, Ranks order, MemoryBudget memory) {
        int[] rows = new int[SAMPLES];
        Arrays.setAll(rows, i -> (int) (values.length() * i / SAMPLES));
        long[] ranks = new long[SAMPLES];
        int[] found = {0};
        forEachBatch(Gather.copying(values, rows).rows(0, SAMPLES, memory), order, (some, count) -> {
            System.arraycopy(some, 0, ranks, found[0], count);
            found[0] += count;
        });
        return found[0] == 0 ? Optional.empty() : Optional.of(Extent.of(ranks, 0, found[0]));
    }

    /// Passes on the ranks of the values that are not null.
    private static void forEachBatch(Column values, Ranks order, ObjIntConsumer<long[]> reader) {
        long[] ranks = new long[Batch.MAX_ROWS];
        values.forEachBatch((batch, count) -> reader.accept(ranks, order.writePresent(batch, count, ranks)));
    }

    private void forEachBatch(Stripe stripe, ObjIntConsumer<long[]> reader) {
        forEachBatch(values.slice(stripe.from(), stripe.size()), order, (ranks, count) -> {
            context.checkCancelled();
            reader.accept(ranks, count);
        });
    }

    private int digit(long rank) {
        return (int) Math.min(Math.max((rank >> shift) - base, 0), digits - 1);
    }

    private Optional<Column> sort(MemoryBudget result) {
        context.memory().reserve((stripes.size() + 1L) * Integer.BYTES * digits);
        List<int[]> counts = context.map(stripes.size(), i -> count(stripes.get(i)));
        int[] bucketOf = new int[digits];
        List<int[]> next = join(counts, bucketOf);
        List<Stripe> buckets = RadixPass.layOut(next, 0);
        int longest = buckets.stream().mapToInt(Stripe::size).max().orElseThrow();
        if (vague || longest > MOST_BUCKET_ROWS) {
            return Optional.empty();
        }
        MemorySegment arranged = context.memory()
                .allocate((long) Long.BYTES * buckets.getLast().to())
                .segment();
        new Job(context, stripes.size())
                .run(() -> i -> forEachBatch(
                        stripes.get(i), (ranks, count) -> scatter(ranks, count, bucketOf, next.get(i), arranged)));
        int perTask = Gather.ROWS_PER_TASK / BUCKET_ROWS;
        Column[] parts = new Column[Math.ceilDiv(buckets.size(), perTask)];
        new Job(context, parts.length).run(() -> {
            Finisher finisher = new Finisher(longest);
            return task -> parts[task] = finisher.sort(
                    arranged, buckets.subList(task * perTask, Math.min(buckets.size(), (task + 1) * perTask)), result);
        });
        return Optional.of(Column.concat(values.type(), List.of(parts)));
    }

    private int[] count(Stripe stripe) {
        int[] counts = new int[digits];
        boolean floating = values.type().decoded() instanceof DataType.Floating;
        long negativeZero = order.descending() ? 0 : -1;
        forEachBatch(stripe, (ranks, count) -> {
            for (int i = 0; i < count; i++) {
                counts[digit(ranks[i])]++;
                if (floating && (ranks[i] == Ranks.NAN || ranks[i] == negativeZero)) {
                    vague = true;
                }
            }
        });
        return counts;
    }

    /// Gives each digit its bucket, and each stripe its count for every bucket.
    private List<int[]> join(List<int[]> counts, int[] bucketOf) {
        int most = 2 * (int) (values.length() / BUCKET_ROWS) + 2;
        List<int[]> sizes = counts.stream().map(_ -> new int[most]).toList();
        int[][] own = counts.toArray(int[][]::new);
        for (int digit = 0, bucket = 0, filled = 0; digit < digits; digit++) {
            int size = 0;
            for (int[] stripe : own) {
                size += stripe[digit];
            }
            if (size > 0 && filled + size > BUCKET_ROWS && filled > 0) {
                bucket++;
                filled = 0;
            }
            filled += size;
            bucketOf[digit] = bucket;
            for (int i = 0; size > 0 && i < own.length; i++) {
                sizes.get(i)[bucket] += own[i][digit];
            }
        }
        return sizes;
    }

    private void scatter(long[] ranks, int count, int[] bucketOf, int[] next, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            out.set(JAVA_LONG_UNALIGNED, (long) Long.BYTES * next[bucketOf[digit(ranks[i])]]++, ranks[i]);
        }
    }

    /// One thread's room for a bucket.
    private final class Finisher {
        private final Items items;
        private final CacheSort sorter;
        private final Vec batch = new Vec(values.type(), Batch.MAX_ROWS);

        Finisher(int capacity) {
            context.memory().reserve(2L * Long.BYTES * capacity);
            items = Items.withoutRows(capacity);
            sorter = new CacheSort(Items.withoutRows(capacity));
        }

        Column sort(MemorySegment arranged, List<Stripe> buckets, MemoryBudget memory) {
            ColumnBuilder sorted = new ColumnBuilder(
                    values.type(),
                    memory,
                    buckets.getLast().to() - buckets.getFirst().from());
            for (Stripe bucket : buckets) {
                MemorySegment.copy(
                        arranged,
                        JAVA_LONG_UNALIGNED,
                        (long) Long.BYTES * bucket.from(),
                        items.words(),
                        0,
                        bucket.size());
                sorter.sort(items, items, 0, bucket.size());
                for (int at = 0; at < bucket.size(); at += Batch.MAX_ROWS) {
                    int count = Math.min(Batch.MAX_ROWS, bucket.size() - at);
                    order.read(items.words(), at, count, batch);
                    sorted.append(batch, count);
                }
            }
            return sorted.finish();
        }
    }
}
