package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;

/// Maps values to signed words that ascend as a sort puts them, and back. NaN comes last in both
/// directions, and -0.0 is less than 0.0.
public record Ranks(DataType type, boolean descending) {
    public static final long NAN = Long.MAX_VALUE;

    private static final long INFINITY = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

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
        long[] longs = values.longs();
        boolean floating = type.decoded() instanceof DataType.Floating;
        if (values.layout().inInts()) {
            int[] ints = values.ints();
            for (int i = 0; i < count; i++) {
                out[i] = (floating ? Floats.orderKey(Float.intBitsToFloat(ints[i]), NAN ^ flips) : values.word(i))
                        ^ flips;
            }
        } else if (floating) {
            // Arithmetic on the bits alone is what the JIT turns into vector instructions.
            for (int i = 0; i < count; i++) {
                long nan = (INFINITY - (longs[i] & Long.MAX_VALUE)) >> 63;
                out[i] = ((Floats.flipNegative(longs[i]) ^ flips) & ~nan) | (nan >>> 1);
            }
        } else {
            for (int i = 0; i < count; i++) {
                out[i] = longs[i] ^ flips;
            }
        }
    }

    /// As [#write], and a null gets the greatest word.
    public void writeNullsLast(Vec values, int count, long[] out) {
        write(values, count, out);
        byte[] valid = values.validity();
        for (int i = 0; valid != null && i < count; i++) {
            long missing = valid[i] - 1L;
            out[i] = (out[i] & ~missing) | (missing >>> 1);
        }
    }

    /// Writes the words of those of the first `count` values that are not null, and gives how many they are.
    public int writePresent(Vec values, int count, long[] out) {
        write(values, count, out);
        if (!(values.validity() instanceof byte[] valid)) {
            return count;
        }
        int present = 0;
        for (int i = 0; i < count; i++) {
            out[present] = out[i];
            present += valid[i];
        }
        return present;
    }

    /// Undoes [#write] for `count` words from `ranks[at]` on, none of them a NaN's.
    public void read(long[] ranks, int at, int count, Vec out) {
        if (out.layout().inInts()) {
            for (int i = 0; i < count; i++) {
                out.ints()[i] = (int) word(ranks[at + i]);
            }
            return;
        }
        long flips = flips();
        long signs = type.decoded() instanceof DataType.Floating ? Long.MAX_VALUE : 0;
        long[] words = out.longs();
        System.arraycopy(ranks, at, words, 0, count);
        for (int i = 0; i < count; i++) {
            long word = words[i] ^ flips;
            words[i] = word ^ ((word >> 63) & signs);
        }
    }

    /// Whether one of some 64-bit values may come before `rank`. It costs far less than ranking them, and once an
    /// extreme has seen some rows, few batches hold a better one.
    public boolean mayPrecede(StoredRun values, long rank) {
        boolean floating = type.decoded() instanceof DataType.Floating;
        if (floating && rank == NAN) {
            return true;
        }
        // The words of the earlier values lie in one range, which may wrap round, and among floats may hold NaNs.
        long word = word(rank);
        boolean above = floating ? descending == word >= 0 : descending;
        long size =
                !floating ? rank - Long.MIN_VALUE : above ? INFINITY - (word & Long.MAX_VALUE) : word | Long.MIN_VALUE;
        long low = above ? word + 1 : word - size;
        // Where the values are in order, the last one settles it.
        long last = values.word(values.count() - 1);
        return (last != 0 && Long.compareUnsigned(last - low, size) < 0) || values.hasAny(low, size);
    }

    /// The index of the first of the least of some ranks, of which there is one or more.
    public static int firstOf(long[] ranks, int count) {
        long best = ranks[0];
        int index = 0;
        for (int i = 1; i < count; i++) {
            if (ranks[i] < best) {
                best = ranks[i];
                index = i;
            }
        }
        return index;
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
