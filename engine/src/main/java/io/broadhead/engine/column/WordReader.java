package io.broadhead.engine.column;

import io.broadhead.expr.DataType;

/// Gives one thread the values of integers, times and short decimals as `long`s, however they are stored.
public final class WordReader {
    private long[] widened = {};

    /// Whether a type's values are one signed word each, in their own order.
    public static boolean reads(DataType type) {
        return switch (type.decoded()) {
            case DataType.Int integer -> integer.signed() || integer.bits() < Long.SIZE;
            case DataType.Decimal decimal -> !decimal.wide();
            case DataType.Bool _,
                    DataType.Days _,
                    DataType.Timestamp _,
                    DataType.TimeOfDay _,
                    DataType.Elapsed _,
                    DataType.Categories _ -> true;
            default -> false;
        };
    }

    /// The array is valid until the next call, and must not be changed.
    public long[] of(Vec values, int count) {
        if (!values.layout().inInts()) {
            return values.longs();
        }
        widened = widened.length < count ? new long[Math.min(2 * count, Batch.MAX_ROWS)] : widened;
        int[] narrow = values.ints();
        long[] wide = widened;
        long mask = values.type().equals(DataType.UINT32) ? 0xFFFF_FFFFL : -1;
        for (int i = 0; i < count; i++) {
            wide[i] = narrow[i] & mask;
        }
        return wide;
    }
}
