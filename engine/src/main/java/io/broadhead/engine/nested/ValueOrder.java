package io.broadhead.engine.nested;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Compares the values of one type as keys: NaN lies above the numbers and null above all else, and the two zeros tie.
///
/// A value of up to 64 bits becomes a signed word that orders as it does. So do strings while all are short.
final class ValueOrder {
    private static final long NAN = Long.MAX_VALUE;

    /// The last byte of a string's word is its length.
    private static final int MOST_WORD_BYTES = Long.BYTES - 1;

    private final @Nullable KeyEncoder encoder;
    private final boolean floats;
    private final boolean oneWord;
    private final long bias;
    private final Vec keys = new Vec(DataType.BINARY, 1);
    private Vec values = keys;
    private int count;
    private long[] ownWords = {};
    private long[] words = ownWords;
    private boolean inWords;
    private boolean hasNaN;
    private boolean hasNegativeZero;

    ValueOrder(DataType type) {
        encoder = Layout.of(type).isNested() ? new KeyEncoder(type) : null;
        floats = type.decoded() instanceof DataType.Floating;
        oneWord = isOneWord(type);
        bias = type.decoded().equals(DataType.UINT64) ? Long.MIN_VALUE : 0;
    }

    static boolean isOneWord(DataType type) {
        return Layout.of(type).inInts() || Layout.of(type) == Layout.LONG;
    }

    /// Moves to the first `rows` rows of a vector.
    ValueOrder load(Vec vec, int rows) {
        values = encoder == null ? vec : keys;
        count = rows;
        inWords = oneWord;
        if (encoder != null) {
            keys.ensureCapacity(rows);
            keys.clear();
            encoder.encode(vec, rows, keys);
            keys.addNulls(vec, rows);
        } else if (floats) {
            loadFloats(ownWords());
        } else if (vec.layout() == Layout.LONG && bias == 0) {
            words = vec.longs();
        } else if (oneWord) {
            long[] own = ownWords();
            for (int row = 0; row < rows; row++) {
                own[row] = vec.word(row) ^ bias;
            }
        } else if (vec.layout() == Layout.VIEW) {
            var _ = vec.withSpans(rows);
        }
        return this;
    }

    private long[] ownWords() {
        ownWords = ownWords.length < values.capacity() ? new long[values.capacity()] : ownWords;
        words = ownWords;
        return ownWords;
    }

    private void loadFloats(long[] own) {
        Vec vec = values;
        long greatest = 0;
        long changed = 0;
        for (int row = 0, rows = count; row < rows; row++) {
            double value = real(vec, row);
            long bits = Double.doubleToRawLongBits(value + 0.0);
            changed |= bits ^ Double.doubleToRawLongBits(value);
            greatest = Math.max(greatest, bits & Long.MAX_VALUE);
            own[row] = Floats.flipNegative(bits);
        }
        hasNegativeZero = changed != 0;
        hasNaN = Double.isNaN(Double.longBitsToDouble(greatest));
        for (int row = 0; hasNaN && row < count; row++) {
            own[row] = floatWord(vec, row);
        }
    }

    /// Makes words of the strings if all are short, for a caller that compares each of them several times.
    ValueOrder shortened() {
        if (values.layout() != Layout.VIEW) {
            return this;
        }
        long[] spans = values.longs();
        byte[] bytes = values.bytes();
        long[] own = ownWords();
        for (int row = 0, rows = count; row < rows; row++) {
            int length = Vec.length(spans[row]);
            if (length > MOST_WORD_BYTES) {
                return this;
            }
            own[row] = (Long.reverseBytes(ByteRanges.word(bytes, Vec.offset(spans[row]), length)) | length)
                    ^ Long.MIN_VALUE;
        }
        inWords = true;
        return this;
    }

    /// A signed word for each row that orders as its value does, or null if the values need more. Those of nulls mean
    /// nothing.
    long @Nullable [] words() {
        return inWords ? words : null;
    }

    /// Whether there are words, from which [#restore] gives back the very values.
    boolean isReversible() {
        return oneWord && !hasNaN && !hasNegativeZero;
    }

    /// The words in reverse order if `flip` is -1, and with the greatest for a null. Nothing may be compared after it.
    long[] words(long flip) {
        long[] given = words;
        if (values.validity() instanceof byte[] valid) {
            long[] own = ownWords();
            for (int row = 0, rows = count; row < rows; row++) {
                own[row] = Math.max(given[row] ^ flip, -(long) valid[row] ^ Long.MAX_VALUE);
            }
        } else if (flip != 0) {
            long[] own = ownWords();
            for (int row = 0, rows = count; row < rows; row++) {
                own[row] = ~given[row];
            }
        }
        return words;
    }

    /// Sets the rows from `at` on to the values of some words.
    void restore(long[] from, int start, int end, Vec out, int at) {
        long[] longs = out.longs();
        int[] ints = out.ints();
        int shift = at - start;
        if (out.layout() == Layout.LONG) {
            long negatives = floats ? Long.MAX_VALUE : 0;
            for (int i = start; i < end; i++) {
                longs[i + shift] = from[i] ^ bias ^ ((from[i] >> 63) & negatives);
            }
        } else if (floats) {
            for (int i = start; i < end; i++) {
                ints[i + shift] =
                        Float.floatToRawIntBits((float) Double.longBitsToDouble(Floats.flipNegative(from[i])));
            }
        } else {
            for (int i = start; i < end; i++) {
                ints[i + shift] = (int) from[i];
            }
        }
    }

    /// Whether it is plain to see that all the rows are the same.
    boolean isUniform() {
        long[] all = oneWord ? words : values.longs();
        return !hasNulls()
                && values.layout() != Layout.WIDE
                && (count < 2 || Arrays.equals(all, 0, count - 1, all, 1, count));
    }

    boolean hasNulls() {
        return values.validity() != null;
    }

    boolean hasNaN() {
        return hasNaN;
    }

    boolean isNull(int row) {
        return values.isNull(row);
    }

    boolean isNaN(int row) {
        return hasNaN && words[row] == NAN;
    }

    static double real(Vec floats, int row) {
        return floats.layout() == Layout.INT
                ? Float.intBitsToFloat(floats.ints()[row])
                : Double.longBitsToDouble(floats.longs()[row]);
    }

    int compare(int a, int b) {
        Vec x = values;
        if (x.isNull(a) || x.isNull(b)) {
            return Boolean.compare(x.isNull(a), x.isNull(b));
        }
        if (inWords) {
            return Long.compare(words[a], words[b]);
        }
        if (x.layout() == Layout.VIEW) {
            return ByteRanges.compare(x.bytes(), x.longs()[a], x.bytes(), x.longs()[b]);
        }
        return x.highs()[a] == x.highs()[b]
                ? Long.compareUnsigned(x.longs()[a], x.longs()[b])
                : Long.compare(x.highs()[a], x.highs()[b]);
    }

    /// Rows that tie have the same one. Its top bits vary most.
    long hash(int row) {
        long word = inWords ? words[row] : values.longs()[row];
        if (!inWords && values.layout() == Layout.VIEW) {
            int tail = Math.min(Vec.length(word), Long.BYTES);
            word = ByteRanges.word(values.bytes(), Vec.offset(word), tail) * 31
                    + ByteRanges.word(values.bytes(), Vec.offset(word) + Vec.length(word) - tail, tail);
        }
        return (word ^ word >>> 29) * 0x9E3779B97F4A7C15L;
    }

    /// Whether row `a` of this ties with row `b` of an order of the same type.
    boolean same(int a, ValueOrder other, int b) {
        Vec x = values;
        Vec y = other.values;
        if (inWords && other.inWords) {
            // Null rows all hold the same word.
            return words[a] == other.words[b] && x.isNull(a) == y.isNull(b);
        }
        if (x.isNull(a) || y.isNull(b)) {
            return x.isNull(a) && y.isNull(b);
        }
        if (x.layout() == Layout.VIEW) {
            return ByteRanges.equal(x.bytes(), x.longs()[a], y.bytes(), y.longs()[b]);
        }
        return x.longs()[a] == y.longs()[b] && x.highs()[a] == y.highs()[b];
    }

    /// A signed word that orders as a value of one word does.
    static long word(Vec vec, int row) {
        if (vec.type() instanceof DataType.Floating) {
            return floatWord(vec, row);
        }
        return vec.type().equals(DataType.UINT64) ? vec.word(row) ^ Long.MIN_VALUE : vec.word(row);
    }

    /// Adding zero makes -0.0 tie with 0.0.
    private static long floatWord(Vec floats, int row) {
        return Floats.orderKey(real(floats, row) + 0.0, NAN);
    }

    long heapBytes() {
        return keys.heapBytes() + (long) Long.BYTES * ownWords.length + (encoder == null ? 0 : encoder.heapBytes());
    }
}
