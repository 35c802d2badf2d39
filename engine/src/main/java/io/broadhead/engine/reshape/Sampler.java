package io.broadhead.engine.reshape;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.LimitException;
import io.broadhead.lazy.step.Pick;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/// Draws rows. They depend only on the seed and the number of rows, so never on the threads.
public final class Sampler {
    private static final int DRAWS_BETWEEN_CHECKS = 1 << 16;

    private final SplittableRandom random;
    private final Context context;
    private int draws;

    private Sampler(long seed, Context context) {
        this.random = new SplittableRandom(seed);
        this.context = context;
    }

    public static int[] draw(Pick.Drawn sample, int rows, Context context) {
        int count = count(sample, rows);
        context.memory().reserve((long) Integer.BYTES * count + rows / Byte.SIZE);
        Sampler sampler = new Sampler(sample.seed(), context);
        return sample.replacement()
                ? sampler.withReplacement(count, rows, sample.shuffle())
                : sampler.distinct(count, rows, sample.shuffle());
    }

    /// A fraction is read by its shortest text, so that 0.29 of 100 rows are 29.
    private static int count(Pick.Drawn sample, int rows) {
        BigInteger count = sample.fraction().isEmpty()
                ? BigInteger.valueOf(sample.count())
                : BigDecimal.valueOf(sample.fraction().getAsDouble())
                        .multiply(BigDecimal.valueOf(rows))
                        .toBigInteger();
        if (count.compareTo(BigInteger.valueOf(rows)) > 0 && (rows == 0 || !sample.replacement())) {
            throw new ComputeException(
                    "cannot sample " + count + " of " + rows + " rows" + (rows == 0 ? "" : " without replacement"));
        }
        if (count.compareTo(BigInteger.valueOf(ColumnBuilder.MOST_CHUNK_ROWS)) > 0) {
            throw new LimitException("a sample has at most " + ColumnBuilder.MOST_CHUNK_ROWS + " rows, not " + count);
        }
        return count.intValue();
    }

    private int[] withReplacement(int count, int rows, boolean shuffle) {
        int[] drawn = new int[count];
        Arrays.setAll(drawn, _ -> below(rows));
        if (!shuffle) {
            Arrays.sort(drawn);
        }
        return drawn;
    }

    /// Floyd's method, which takes one draw for each row of the sample.
    private int[] distinct(int count, int rows, boolean shuffle) {
        BitSet chosen = new BitSet(rows);
        for (int last = rows - count; last < rows; last++) {
            int row = count == rows ? last : below(last + 1);
            chosen.set(chosen.get(row) ? last : row);
        }
        int[] drawn = chosen.stream().toArray();
        for (int last = count - 1; shuffle && last > 0; last--) {
            int other = below(last + 1);
            int row = drawn[other];
            drawn[other] = drawn[last];
            drawn[last] = row;
        }
        return drawn;
    }

    private int below(int bound) {
        if (++draws % DRAWS_BETWEEN_CHECKS == 0) {
            context.checkCancelled();
        }
        return random.nextInt(bound);
    }
}
