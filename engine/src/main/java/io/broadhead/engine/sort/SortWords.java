package io.broadhead.engine.sort;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.body.Floats;
import java.util.Arrays;

/// Turns one key into signed words that order rows as the key does.
///
/// Rows whose words tie at one depth are told apart at the next. A long decimal has two depths. A string's depth is a
/// byte offset, and its word holds seven bytes and how many are left.
record SortWords(DataType type, SortOrder order) {
    /// The depth whose word only parts nulls from values.
    static final int NULLS = -1;

    /// Stands for the depth after the key's last.
    static final int DONE = Integer.MIN_VALUE;

    private static final int TEXT_BYTES = 7;
    private static final int MANTISSA_BITS = 56;

    /// Writes the words of a vector's first `count` rows from `out[at]` on.
    void write(Vec keys, int count, int depth, long[] out, int at) {
        long flip = order.descending() ? -1 : 0;
        if (depth == NULLS) {
            for (int i = 0; i < count; i++) {
                out[at + i] = keys.isNull(i) == order.nullsFirst() ? 0 : 1;
            }
        } else if (keys.layout() == Layout.VIEW) {
            long[] spans = keys.withSpans(count).longs();
            for (int i = 0; i < count; i++) {
                int left = Math.max(0, Vec.length(spans[i]) - depth);
                long bytes = ByteRanges.word(keys.bytes(), Vec.offset(spans[i]) + depth, Math.min(left, TEXT_BYTES));
                out[at + i] = (Long.reverseBytes(bytes) | Math.min(left, TEXT_BYTES + 1)) ^ Long.MIN_VALUE ^ flip;
            }
        } else if (keys.type() instanceof DataType.Floating(int bits)) {
            if (bits == 32) {
                for (int i = 0; i < count; i++) {
                    out[at + i] = floatWord(keys.ints()[i]);
                }
            } else {
                writeDoubles(keys.longs(), count, out, at);
            }
        } else if (keys.layout().inInts()) {
            for (int i = 0; i < count; i++) {
                out[at + i] = keys.word(i) ^ flip;
            }
        } else {
            boolean wide = keys.layout() == Layout.WIDE;
            long[] words = wide && depth == 0 ? keys.highs() : keys.longs();
            long mask = flip ^ (depth == 1 || keys.type().equals(DataType.UINT64) ? Long.MIN_VALUE : 0);
            for (int i = 0; i < count; i++) {
                out[at + i] = words[i] ^ mask;
            }
        }
    }

    /// Writes one word for each row such that a row with a greater word sorts later, nulls included.
    void writeLeading(Vec keys, int count, long[] out) {
        if (keys.layout() == Layout.WIDE) {
            for (int i = 0; i < count; i++) {
                out[i] = directed(narrowed(keys.highs()[i], keys.longs()[i]));
            }
        } else {
            write(keys, count, 0, out, 0);
        }
        for (int i = 0; keys.validity() != null && i < count; i++) {
            out[i] = keys.isNull(i) ? nullSide() : out[i];
        }
    }

    /// Keeps the order of 128-bit integers in one word, as a float would: an exponent, and then the leading bits.
    private static long narrowed(long high, long low) {
        long sign = high >> 63;
        long top = high ^ sign;
        long bottom = low ^ sign;
        int shift = (top == 0 ? Extent.bitsOf(bottom) : Long.SIZE + Extent.bitsOf(top)) - MANTISSA_BITS;
        if (shift <= 0) {
            return low;
        }
        long leading = shift < Long.SIZE ? top << -shift | bottom >>> shift : top >>> (shift - Long.SIZE);
        return (((long) shift << MANTISSA_BITS) + leading) ^ sign;
    }

    /// Undoes [#write] for words that are in order, of a type that has one. It gives false if some of them may stand
    /// for more than one value, as those of a zero or a NaN do.
    boolean read(long[] words, int at, int count, Vec out) {
        long flip = order.descending() ? -1 : 0;
        if (out.type() instanceof DataType.Floating(int bits)) {
            for (double vague : new double[] {0, Double.NaN}) {
                if (order.floats() == FloatOrder.TOTAL
                        ? bits == 32
                        : words[at] <= numberWord(vague) && numberWord(vague) <= words[at + count - 1]) {
                    return false;
                }
            }
            for (int i = 0; i < count; i++) {
                long wide = Floats.flipNegative(words[at + i] ^ flip);
                out.setWords(i, bits == 32 ? Float.floatToRawIntBits((float) Double.longBitsToDouble(wide)) : wide, 0);
            }
        } else {
            long mask = flip ^ (out.type().equals(DataType.UINT64) ? Long.MIN_VALUE : 0);
            for (int i = 0; i < count; i++) {
                out.setWords(i, words[at + i] ^ mask, 0);
            }
        }
        return true;
    }

    /// Whether strings that agree up to this depth are worth searching for where they first differ.
    static boolean isDeep(int depth) {
        return depth >= 2 * TEXT_BYTES;
    }

    /// The first depth from `depth` on at which one of some strings ends, or differs from the first of `model`.
    static int firstDifference(Vec model, Vec strings, int count, int depth) {
        int first = Vec.offset(model.spanAt(0)) + depth;
        int shared = Vec.length(model.spanAt(0)) - depth;
        for (int i = 0; i < count && shared > 0; i++) {
            long span = strings.spanAt(i);
            int end = Vec.offset(span) + Vec.length(span);
            int mismatch = Arrays.mismatch(
                    model.bytes(),
                    first,
                    first + shared,
                    strings.bytes(),
                    Math.min(Vec.offset(span) + depth, end),
                    end);
            shared = mismatch < 0 ? shared : mismatch;
        }
        return depth + Math.max(shared, 0);
    }

    private long floatWord(int bits) {
        float value = Float.intBitsToFloat(bits);
        return order.floats() == FloatOrder.TOTAL
                ? directed(Floats.flipNegative((long) bits << 32))
                : numberWord(value);
    }

    /// As [#numberWord] or the total order, in arithmetic that the JIT turns into vector instructions.
    private void writeDoubles(long[] bits, int count, long[] out, int at) {
        long flip = directed(0);
        long vague = order.floats() == FloatOrder.TOTAL ? 0 : -1;
        long nanWord = numberWord(Double.NaN);
        long infinity = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
        System.arraycopy(bits, 0, out, at, count);
        for (int i = at; i < at + count; i++) {
            long magnitude = out[i] & Long.MAX_VALUE;
            long zero = ((magnitude - 1) >> 63) & vague;
            long nan = ((infinity - magnitude) >> 63) & vague;
            out[i] = (((Floats.flipNegative(out[i]) & ~zero) ^ flip) & ~nan) | (nanWord & nan);
        }
    }

    private long numberWord(double value) {
        if (Double.isNaN(value) && order.floats() == FloatOrder.IEEE) {
            return nullSide();
        }
        // Adding zero makes -0.0 tie with 0.0.
        return directed(Floats.orderKey(value + 0.0, Long.MAX_VALUE));
    }

    private long directed(long word) {
        return order.descending() ? ~word : word;
    }

    private long nullSide() {
        return order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /// The depth that parts rows which all had this word, or [#DONE].
    int after(int depth, long word) {
        if (depth == NULLS) {
            return 0;
        }
        return switch (Layout.of(type)) {
            case VIEW -> (directed(word) & 0xFF) > TEXT_BYTES ? depth + TEXT_BYTES : DONE;
            case WIDE -> depth == 0 ? 1 : DONE;
            case BIT, BYTE, SHORT, INT, LONG -> DONE;
            case LIST, STRUCT -> throw new IllegalArgumentException("a " + type + " is sorted by its key");
        };
    }
}
