package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;

/// Maps values to signed words that ascend as a sort puts them, and back. NaN comes last in both
/// directions, and -0.0 is less than 0.0.
public record Ranks(DataType type, boolean descending) {
    public static final long NAN = Long.MAX_VALUE;

    /// Whether one word can rank a type's values.
    public static boolean exist(DataType type) {
        return Layout.of(type).inInts() || Layout.of(type) == Layout.LONG;
    }

    private long flips() {
        return (descending ? -1 : 0) ^ (type.decoded().equals(DataType.UINT64) ? Long.MIN_VALUE : 0);
    }

    /// Writes the words of the first `count` values.
    public void write(Vec values, int count, long[] out) {
        long flips = flips();
        if (type.decoded() instanceof DataType.Floating(int bits)) {
            int[] ints = values.ints();
            long[] longs = values.longs();
            for (int i = 0; i < count; i++) {
                double value = bits == 32 ? Float.intBitsToFloat(ints[i]) : Double.longBitsToDouble(longs[i]);
                out[i] = Floats.orderKey(value, NAN ^ flips) ^ flips;
            }
        } else {
            for (int i = 0; i < count; i++) {
                out[i] = values.word(i) ^ flips;
            }
        }
    }

    /// The float that has a rank.
    public double real(long rank) {
        return rank == NAN ? Double.NaN : Double.longBitsToDouble(Floats.flipNegative(descending ? ~rank : rank));
    }

    /// The word of the value that has a rank.
    public long word(long rank) {
        if (type.decoded() instanceof DataType.Floating(int bits)) {
            return bits == 32 ? Float.floatToRawIntBits((float) real(rank)) : Double.doubleToRawLongBits(real(rank));
        }
        return rank ^ flips();
    }
}
