package io.broadhead.engine.nested;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.SplittableRandom;

/// Draws elements of each list. They depend only on the seed and the row's own number, so never on the threads.
final class ListSample implements VectorBody {
    private final Picks picks;
    private final boolean withReplacement;
    private final boolean shuffle;
    private final long mixedSeed;

    ListSample(Picks picks, boolean withReplacement, boolean shuffle, long seed) {
        this.picks = picks;
        this.withReplacement = withReplacement;
        this.shuffle = shuffle;
        this.mixedSeed = new SplittableRandom(seed).nextLong();
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec sizes = arguments[1];
        for (int row = 0; row < count; row++) {
            long span = arguments[0].longs()[row];
            int length = Vec.length(span);
            long wanted = sizes.type() instanceof DataType.Floating
                    ? share(ValueOrder.real(sizes, row), length)
                    : sizes.longs()[row];
            if (wanted >= 0 && wanted <= (withReplacement && length > 0 ? ColumnBuilder.MOST_CHUNK_ROWS : length)) {
                draw(
                        span,
                        (int) wanted,
                        new SplittableRandom(mixedSeed + arguments[2].longs()[row]));
            } else {
                Object size = sizes.get(row);
                failures.fail(
                        row,
                        () -> "cannot sample " + size + " of a list of " + length + " elements"
                                + (withReplacement ? "" : " without replacement"));
            }
            picks.endList(out, row);
        }
        picks.finish(arguments[0].elements(), out);
    }

    /// Rounds down, but not for the error of the product: 0.29 of 100 are 29. It is -1 for no share at all.
    private static long share(double fraction, int length) {
        if (!(fraction >= 0)) {
            return -1;
        }
        double whole = Math.floor(fraction * length);
        return (long) (length > 0 && (whole + 1) / length <= fraction ? whole + 1 : whole);
    }

    private void draw(long span, int wanted, SplittableRandom random) {
        int first = picks.size();
        if (withReplacement) {
            for (int i = 0; i < wanted; i++) {
                picks.add(Vec.offset(span) + random.nextInt(Vec.length(span)));
            }
        } else {
            picks.add(Vec.offset(span), 1, Vec.length(span));
            int[] positions = picks.positions();
            for (int i = first; i < first + wanted; i++) {
                int other = random.nextInt(i, picks.size());
                int drawn = positions[other];
                positions[other] = positions[i];
                positions[i] = drawn;
            }
            picks.truncate(first + wanted);
        }
        if (!shuffle) {
            Arrays.sort(picks.positions(), first, picks.size());
        }
    }
}
