package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import java.util.Arrays;

/// A running function of values that fit a word, which carries its last result from batch to batch.
abstract sealed class Carry {
    /// Whether there has been a value.
    boolean started;

    /// The result at the last value.
    long carried;

    /// Whether some result did not fit its type, and so none may be used.
    boolean overflowed;

    /// The results for the next rows. It may overwrite their values.
    abstract Vec next(Vec values, int count);

    private static int firstValue(Vec values, int count) {
        int row = 0;
        while (row < count && values.isNull(row)) {
            row++;
        }
        return row;
    }

    /// The last value that is not null.
    static final class Fill extends Carry {
        /// A null holds zeros, so its mark can mask the carried value in without a branch.
        @Override
        Vec next(Vec values, int count) {
            int first = started ? 0 : firstValue(values, count);
            started |= first < count;
            if (!(values.validity() instanceof byte[] valid)) {
                carried = values.word(count - 1);
                return values;
            }
            long value = carried;
            if (values.layout().inInts()) {
                int[] words = values.ints();
                for (int i = first; i < count; i++) {
                    value = words[i] | (value & (valid[i] - 1L));
                    words[i] = (int) value;
                }
            } else {
                long[] words = values.longs();
                for (int i = first; i < count; i++) {
                    value = words[i] | (value & (valid[i] - 1L));
                    words[i] = value;
                }
            }
            carried = value;
            if (first == 0) {
                values.noNulls();
            } else {
                Arrays.fill(valid, first, count, (byte) 1);
            }
            return values;
        }
    }

    /// The value that ranks first.
    static final class Extreme extends Carry {
        private final Ranks order;
        private final long[] ranks;
        private long best;

        Extreme(DataType type, boolean greatest, int capacity) {
            this.order = new Ranks(type, greatest);
            this.ranks = new long[capacity];
        }

        @Override
        Vec next(Vec values, int count) {
            order.writeNullsLast(values, count, ranks);
            int from = 0;
            for (int row = started ? better(0, count) : firstValue(values, count);
                    row < count;
                    row = better(row + 1, count)) {
                spread(values, from, row);
                from = row;
                started = true;
                best = ranks[row];
                carried = values.word(row);
            }
            spread(values, from, count);
            values.addNulls(values, count);
            return values;
        }

        private int better(int from, int count) {
            for (int row = from; row < count; row++) {
                if (ranks[row] < best) {
                    return row;
                }
            }
            return count;
        }

        private void spread(Vec values, int from, int to) {
            if (values.layout().inInts()) {
                Arrays.fill(values.ints(), from, to, (int) carried);
            } else {
                Arrays.fill(values.longs(), from, to, carried);
            }
        }
    }

    /// The sum or the product, as an i64 or an f64.
    static final class Total extends Carry {
        private static final long ONE = Double.doubleToRawLongBits(1);

        private final boolean multiplies;
        private final boolean floating;
        private final Vec totals;

        Total(DataType type, boolean multiplies, int capacity) {
            this.multiplies = multiplies;
            this.floating = type instanceof DataType.Floating;
            this.totals = new Vec(type, capacity);
            this.started = true;
            this.carried = !multiplies ? 0 : floating ? ONE : 1;
        }

        @Override
        Vec next(Vec values, int count) {
            long[] words = Operand.words(values, count);
            long[] out = totals.longs();
            if (multiplies && values.validity() instanceof byte[] valid) {
                long neutral = floating ? ONE : 1;
                for (int i = 0; i < count; i++) {
                    words[i] |= neutral & (valid[i] - 1L);
                }
            }
            if (floating) {
                combineFloats(words, count, out);
            } else if (multiplies) {
                multiply(words, count, out);
            } else {
                add(words, count, out);
            }
            carried = out[count - 1];
            totals.noNulls();
            totals.addNulls(values, count);
            return totals;
        }

        private void combineFloats(long[] words, int count, long[] out) {
            double total = Double.longBitsToDouble(carried);
            for (int i = 0; i < count; i++) {
                double value = Double.longBitsToDouble(words[i]);
                total = multiplies ? total * value : total + value;
                out[i] = Double.doubleToRawLongBits(total);
            }
        }

        private void multiply(long[] words, int count, long[] out) {
            long total = carried;
            for (int i = 0; i < count; i++) {
                overflowed |= Integers.multiplyOverflows(total, words[i]);
                total *= words[i];
                out[i] = total;
            }
        }

        private void add(long[] words, int count, long[] out) {
            long total = carried;
            long overflows = 0;
            for (int i = 0; i < count; i++) {
                long sum = total + words[i];
                overflows |= (total ^ sum) & (words[i] ^ sum);
                total = sum;
                out[i] = sum;
            }
            overflowed |= overflows < 0;
        }
    }
}
