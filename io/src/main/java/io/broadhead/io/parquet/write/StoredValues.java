package io.broadhead.io.parquet.write;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Intervals;
import io.broadhead.io.bytes.LittleEndian;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Converts a leaf's values to what its pages hold: words in a vector's `longs`, or spans of bytes. All that follows
/// knows these two forms alone.
final class StoredValues {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final WrittenLeaf leaf;
    private final Vec stored;
    private final @Nullable Codebook categories;

    StoredValues(WrittenLeaf leaf) {
        this.leaf = leaf;
        this.stored = new Vec(leaf.holdsBytes() ? DataType.BINARY : DataType.INT64, 1);
        this.categories = leaf.type().decoded() instanceof DataType.Categories type ? codebookOf(type.names()) : null;
    }

    private static Codebook codebookOf(List<String> names) {
        Vec entries = new Vec(DataType.STRING, names.size());
        for (int code = 0; code < names.size(); code++) {
            entries.set(code, names.get(code));
        }
        return new Codebook(entries, names.size());
    }

    /// The names of an enum, in their order.
    @Nullable
    Codebook categories() {
        return categories;
    }

    /// The result is valid until the next call, and may be `values` with its rows changed.
    Vec convert(Vec values, int count) {
        if (values.layout() == Layout.LONG) {
            return switch (values.type()) {
                case DataType.Timestamp type when type.unit() == TimeUnit.SECOND -> toMillis(values, count);
                case DataType.TimeOfDay type when type.unit() == TimeUnit.SECOND -> toMillis(values, count);
                default -> values;
            };
        }
        if (values.type() instanceof DataType.Text || values.type() instanceof DataType.Binary) {
            return values;
        }
        stored.ensureCapacity(values.capacity());
        stored.clearText();
        switch (values.type()) {
            case DataType.Categories _ -> stored.lookUp(requireNonNull(categories), values.ints(), count);
            case DataType.Decimal _ -> putDecimals(values, count);
            case DataType.Decimal256 _ -> putLongDecimals(values, count);
            case DataType.MonthDayNano _ -> putIntervals(values, count);
            case DataType.Floating _ when leaf.width() == Short.BYTES -> putHalves(values.ints(), count);
            default -> widen(values.ints(), count);
        }
        return stored;
    }

    private Vec toMillis(Vec seconds, int count) {
        long[] times = seconds.longs();
        for (int i = 0; i < count; i++) {
            if (times[i] > Long.MAX_VALUE / 1000 || times[i] < Long.MIN_VALUE / 1000) {
                throw leaf.refusal(times[i] + " s from 1970, which is too many for Parquet's milliseconds");
            }
            times[i] *= 1000;
        }
        return seconds;
    }

    /// Signs are extended even for an unsigned type, which keeps its order among words that are compared so.
    private void widen(int[] values, int count) {
        long[] words = stored.longs();
        for (int i = 0; i < count; i++) {
            words[i] = values[i];
        }
    }

    private void putHalves(int[] floats, int count) {
        long[] words = stored.longs();
        for (int i = 0; i < count; i++) {
            words[i] = Float.floatToFloat16(Float.intBitsToFloat(floats[i]));
        }
    }

    /// Gives each row its bytes, and gives the offset of the first.
    private int claim(int count) {
        int width = leaf.width();
        int first = stored.claimText((long) count * width);
        for (int i = 0; i < count; i++) {
            stored.longs()[i] = Vec.span(first + i * width, width);
        }
        return first;
    }

    private void putDecimals(Vec values, int count) {
        for (int i = 0, at = claim(count); i < count; i++, at += 2 * Long.BYTES) {
            LittleEndian.setLong(stored.bytes(), at, Long.reverseBytes(values.highs()[i]));
            LittleEndian.setLong(stored.bytes(), at + Long.BYTES, Long.reverseBytes(values.longs()[i]));
        }
    }

    /// They are big-endian already, with their sign bits flipped.
    private void putLongDecimals(Vec values, int count) {
        int width = leaf.width();
        for (int i = 0, at = claim(count); i < count; i++, at += width) {
            System.arraycopy(values.bytes(), Vec.offset(values.spanAt(i)), stored.bytes(), at, width);
            stored.bytes()[at] ^= Byte.MIN_VALUE;
        }
    }

    private void putIntervals(Vec values, int count) {
        for (int i = 0, at = claim(count); i < count; i++, at += 3 * Integer.BYTES) {
            long months = Intervals.months(values.highs()[i]);
            long days = Intervals.days(values.highs()[i]);
            long nanos = Intervals.nanos(values.longs()[i]);
            if ((months | days | nanos) < 0 || nanos % NANOS_PER_MILLI != 0 || (nanos / NANOS_PER_MILLI) >>> 32 != 0) {
                throw leaf.refusal("the interval " + values.get(i) + ", and Parquet's have no negative part and count"
                        + " whole milliseconds in 32 bits; write Arrow IPC instead");
            }
            LittleEndian.setInt(stored.bytes(), at, (int) months);
            LittleEndian.setInt(stored.bytes(), at + Integer.BYTES, (int) days);
            LittleEndian.setInt(stored.bytes(), at + 2 * Integer.BYTES, (int) (nanos / NANOS_PER_MILLI));
        }
    }
}
