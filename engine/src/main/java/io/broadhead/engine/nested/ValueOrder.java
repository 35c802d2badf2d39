package io.broadhead.engine.nested;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import org.jspecify.annotations.Nullable;

/// Compares the values of one type as keys: NaN lies above the numbers and null above all else, and the two
/// zeros tie.
final class ValueOrder {
    private final @Nullable KeyEncoder encoder;
    private final Vec keys = new Vec(DataType.BINARY, 1);
    private Vec values = keys;

    ValueOrder(DataType type) {
        encoder = type.decoded() instanceof DataType.Nested ? new KeyEncoder(type) : null;
    }

    /// Moves to the first `count` rows of a vector.
    ValueOrder load(Vec vec, int count) {
        if (encoder != null) {
            keys.ensureCapacity(count);
            keys.clearText();
            keys.noNulls();
            encoder.encode(vec, count, keys);
            for (int row = 0; row < count; row++) {
                if (vec.isNull(row)) {
                    keys.setNull(row);
                }
            }
        }
        values = encoder == null ? vec : keys;
        return this;
    }

    boolean isNull(int row) {
        return values.isNull(row);
    }

    boolean isNaN(int row) {
        return values.type() instanceof DataType.Floating && Double.isNaN(real(values, row));
    }

    static double real(Vec floats, int row) {
        return floats.layout().inInts()
                ? Float.intBitsToFloat(floats.ints()[row])
                : Double.longBitsToDouble(floats.longs()[row]);
    }

    int compare(int a, int b) {
        return compare(a, this, b);
    }

    /// Compares row `a` of this with row `b` of another order of the same type.
    int compare(int a, ValueOrder other, int b) {
        Vec x = values;
        Vec y = other.values;
        if (x.isNull(a) || y.isNull(b)) {
            return Boolean.compare(x.isNull(a), y.isNull(b));
        }
        if (x.layout() == Layout.VIEW) {
            return ByteRanges.compare(x.bytes(), x.spanAt(a), y.bytes(), y.spanAt(b));
        }
        if (x.layout() == Layout.WIDE) {
            return x.highs()[a] == y.highs()[b]
                    ? Long.compareUnsigned(x.longs()[a], y.longs()[b])
                    : Long.compare(x.highs()[a], y.highs()[b]);
        }
        return Long.compare(word(x, a), word(y, b));
    }

    /// A signed word that orders as a value of one word does.
    static long word(Vec vec, int row) {
        return switch (vec.type()) {
            // Adding zero makes -0.0 tie with 0.0.
            case DataType.Floating _ -> Floats.orderKey(real(vec, row) + 0.0, Long.MAX_VALUE);
            case DataType.Int(int bits, boolean signed)
            when bits == Long.SIZE && !signed -> vec.word(row) ^ Long.MIN_VALUE;
            default -> vec.word(row);
        };
    }

    long heapBytes() {
        return keys.heapBytes() + (encoder == null ? 0 : encoder.heapBytes());
    }
}
