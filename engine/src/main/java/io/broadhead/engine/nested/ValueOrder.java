package io.broadhead.engine.nested;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import org.jspecify.annotations.Nullable;

/// Compares the values of one type as keys: NaN lies above the numbers and null above all else, and the two zeros tie.
final class ValueOrder {
    private static final long NAN = Long.MAX_VALUE;

    private final @Nullable KeyEncoder encoder;
    private final boolean floats;
    private final boolean oneWord;
    private final Vec keys = new Vec(DataType.BINARY, 1);
    private Vec values = keys;
    private long[] ownWords = {};
    private long[] words = ownWords;

    ValueOrder(DataType type) {
        Layout layout = Layout.of(type);
        encoder = layout.isNested() ? new KeyEncoder(type) : null;
        floats = type.decoded() instanceof DataType.Floating;
        oneWord = layout.inInts() || layout == Layout.LONG;
    }

    /// Moves to the first `count` rows of a vector.
    ValueOrder load(Vec vec, int count) {
        values = encoder == null ? vec : keys;
        if (encoder != null) {
            keys.ensureCapacity(count);
            keys.clear();
            encoder.encode(vec, count, keys);
            keys.addNulls(vec, count);
        } else if (vec.layout() == Layout.LONG && !floats && !vec.type().equals(DataType.UINT64)) {
            words = vec.longs();
        } else if (oneWord) {
            ownWords = ownWords.length < count ? new long[count] : ownWords;
            words = ownWords;
            long flip = vec.type().equals(DataType.UINT64) ? Long.MIN_VALUE : 0;
            for (int row = 0; row < count; row++) {
                words[row] = floats ? floatWord(vec, row) : vec.word(row) ^ flip;
            }
        }
        return this;
    }

    /// A signed word for each row that orders as its value does, or null if the values need more. Those of nulls mean
    /// nothing.
    long @Nullable [] words() {
        return oneWord ? words : null;
    }

    boolean hasNulls() {
        return values.validity() != null;
    }

    boolean mayHaveNaN() {
        return floats;
    }

    boolean isNull(int row) {
        return values.isNull(row);
    }

    boolean isNaN(int row) {
        return floats && words[row] == NAN;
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
        if (oneWord) {
            return Long.compare(words[a], words[b]);
        }
        if (x.layout() == Layout.VIEW) {
            return ByteRanges.compare(x.bytes(), x.spanAt(a), x.bytes(), x.spanAt(b));
        }
        return x.highs()[a] == x.highs()[b]
                ? Long.compareUnsigned(x.longs()[a], x.longs()[b])
                : Long.compare(x.highs()[a], x.highs()[b]);
    }

    /// Whether row `a` of this ties with row `b` of an order of the same type.
    boolean same(int a, ValueOrder other, int b) {
        Vec x = values;
        Vec y = other.values;
        if (oneWord) {
            // Null rows all hold the same word.
            return words[a] == other.words[b] && x.isNull(a) == y.isNull(b);
        }
        if (x.isNull(a) || y.isNull(b)) {
            return x.isNull(a) && y.isNull(b);
        }
        if (x.layout() == Layout.VIEW) {
            return ByteRanges.equal(x.bytes(), x.spanAt(a), y.bytes(), y.spanAt(b));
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
