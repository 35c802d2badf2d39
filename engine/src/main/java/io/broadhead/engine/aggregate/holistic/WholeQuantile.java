package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/// The exact quantile of a whole column whose values have [Ranks], in one pass that all threads share.
///
/// A sample gives two ranks between which the quantile all but surely lies. The pass counts the values below them, and
/// keeps only those between for the selection. Where the sample misleads, a second pass keeps them all.
final class WholeQuantile {
    /// How far the bounds lie from the sample's own quantile, in standard deviations.
    private static final double MARGIN = 3.5;

    /// The ranks from `low` to `high` are kept.
    private record Bracket(long low, long high) {
        static final Bracket ALL = new Bracket(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private final Table values;
    private final Ranks order;
    private final Quantile quantile;

    /// Nulls rank last with the NaNs, so whatever is to be left out lies past every position that is asked for.
    private final boolean skipsNans;

    private final Context context;

    private WholeQuantile(Table values, Quantile quantile, boolean skipsNans, Context context) {
        DataType type = values.columns().getFirst().type().decoded();
        this.values = values;
        this.order = new Ranks(type, false);
        this.quantile = quantile;
        this.skipsNans = skipsNans && type instanceof DataType.Floating;
        this.context = context;
    }

    /// A column of one row, from a table of one column.
    static Column of(Table values, Quantile quantile, boolean skipsNans, Context context) {
        return of(values, quantile, skipsNans, MARGIN, context);
    }

    static Column of(Table values, Quantile quantile, boolean skipsNans, double margin, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            WholeQuantile search = new WholeQuantile(values, quantile, skipsNans, context.with(scratch));
            OptionalLong word = search.find(search.guess(margin));
            return GroupColumn.of(
                    search.order.type(),
                    1,
                    context.memory(),
                    (_, out, row) ->
                            word.ifPresentOrElse(found -> out.setWords(row, found, 0), () -> out.setNull(row)));
        }
    }

    private Bracket guess(double margin) {
        int rows = Partitions.rowCount(values);
        if (rows < Stripe.fewestRows()) {
            return Bracket.ALL;
        }
        int[] picks = new int[(int) Math.pow(rows, 0.6)];
        int step = rows / picks.length;
        // A fixed step alone could keep time with a pattern in the rows.
        SplittableRandom random = new SplittableRandom(rows);
        Arrays.setAll(picks, i -> (int) ((long) rows * i / picks.length) + random.nextInt(step));
        Sieve sample = new Sieve(Bracket.ALL);
        RowReader.pick(values, picks, 0, picks.length, context.memory())
                .columns()
                .getFirst()
                .forEachBatch(sample::add);
        if (sample.present == 0) {
            return Bracket.ALL;
        }
        int middle = (int) quantile.position(sample.present);
        int reach = 1 + (int) (margin * Math.sqrt(sample.present) / 2);
        return new Bracket(
                middle < reach ? Long.MIN_VALUE : sample.at(middle - reach),
                middle + reach >= sample.present ? Long.MAX_VALUE : sample.at(middle + reach));
    }

    private OptionalLong find(Bracket bracket) {
        Column column = values.columns().getFirst();
        List<Stripe> stripes = Stripe.cut((int) values.rows(), context.threads());
        Sieve all = context
                .map(stripes.size(), i -> {
                    Sieve sieve = new Sieve(bracket);
                    column.slice(stripes.get(i).from(), stripes.get(i).size()).forEachBatch(sieve::add);
                    return sieve;
                })
                .stream()
                .reduce(Sieve::absorb)
                .orElseThrow();
        if (all.present == 0) {
            return OptionalLong.empty();
        }
        double position = quantile.position(all.present) - all.below;
        return position >= 0 && Math.ceil(position) < all.size
                ? OptionalLong.of(Quantiles.word(order, all.kept, 0, all.size, position))
                : find(Bracket.ALL);
    }

    /// What one thread has found of some rows.
    private final class Sieve {
        private final Bracket bracket;
        private final long[] ranks = new long[(int) Math.min(values.rows(), Batch.MAX_ROWS)];
        private long[] kept = {};
        private int size;
        private int below;

        /// How many values count.
        private int present;

        Sieve(Bracket bracket) {
            this.bracket = bracket;
        }

        void add(Vec batch, int count) {
            context.checkCancelled();
            order.writeNullsLast(batch, count, ranks);
            present += skipsNans
                    ? count - nans(count)
                    : batch.validity() instanceof byte[] valid ? Bitmaps.count(valid, count) : count;
            makeRoom(count);
            sift(count, bracket.low, bracket.high - bracket.low);
        }

        private int nans(int count) {
            long nans = 0;
            for (int i = 0; i < count; i++) {
                // Only the greatest word overflows.
                nans += (~ranks[i] & (ranks[i] + 1)) >>> 63;
            }
            return (int) nans;
        }

        private void sift(int count, long low, long width) {
            long[] out = kept;
            int next = size;
            int lower = 0;
            for (int i = 0; i < count; i++) {
                long rank = ranks[i];
                lower += Long.compareUnsigned(rank - Long.MIN_VALUE, low - Long.MIN_VALUE) >>> 31;
                if (Long.compareUnsigned(rank - low, width) <= 0) {
                    out[next++] = rank;
                }
            }
            size = next;
            below += lower;
        }

        private void makeRoom(int more) {
            if (kept.length - size < more) {
                int capacity = (int) Math.max(size + more, Math.min(2L * kept.length, values.rows()));
                context.memory().reserve((long) Long.BYTES * (capacity - kept.length));
                kept = Arrays.copyOf(kept, capacity);
            }
        }

        Sieve absorb(Sieve other) {
            makeRoom(other.size);
            System.arraycopy(other.kept, 0, kept, size, other.size);
            size += other.size;
            below += other.below;
            present += other.present;
            return this;
        }

        /// The kept rank that a sort would put at an index.
        long at(int index) {
            var _ = Quantiles.select(kept, 0, size, index);
            return kept[index];
        }
    }
}
