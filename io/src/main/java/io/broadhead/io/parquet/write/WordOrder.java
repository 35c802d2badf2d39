package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The order of Booleans, floats, and integers with or without a sign.
final class WordOrder implements SortOrder {
    private final int width;
    private final boolean floating;
    private final long negativeFlip;
    private final long unsignedFlip;

    WordOrder(WrittenLeaf leaf) {
        this.width = leaf.width();
        this.floating = leaf.isFloating();
        this.negativeFlip = floating ? (1L << (Byte.SIZE * width - 1)) - 1 : 0;
        this.unsignedFlip = leaf.type().decoded() instanceof DataType.Int type && !type.signed() ? Long.MIN_VALUE : 0;
    }

    /// A signed number that orders as a word does, or the word of such a number. Floats of any width have their signs
    /// extended, so -0 becomes -1, and NaNs lie beyond the infinities.
    private long rank(long word) {
        return word ^ (floating ? (word >> 63) & negativeFlip : unsignedFlip);
    }

    @Override
    public Range rangeOf(Vec values, int count) {
        long[] words = values.longs();
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long rank = rank(words[i]);
            least = Math.min(least, rank);
            greatest = Math.max(greatest, rank);
        }
        return new Range(key(least), key(greatest));
    }

    /// A bound of zero covers both zeros. With a NaN there are no bounds: the format would have them leave it out, and
    /// readers to whom it is the greatest float would then skip rows that pass their filters.
    @Override
    public @Nullable Range bounds(Range range) {
        if (!floating) {
            return range;
        }
        long least = rankOf(range.least());
        long greatest = rankOf(range.greatest());
        long infinity = switch (width) {
            case Short.BYTES -> Float.floatToFloat16(Float.POSITIVE_INFINITY);
            case Float.BYTES -> Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
            default -> Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
        };
        return greatest > infinity || least < ~infinity
                ? null
                : new Range(key(least == 0 ? -1 : least), key(greatest == -1 ? 0 : greatest));
    }

    @Override
    public byte[] plain(byte[] key) {
        byte[] word = new byte[Long.BYTES];
        LittleEndian.setLong(word, 0, rank(rankOf(key)));
        return Arrays.copyOf(word, width);
    }

    private static byte[] key(long rank) {
        return ByteBuffer.allocate(Long.BYTES).putLong(rank ^ Long.MIN_VALUE).array();
    }

    private static long rankOf(byte[] key) {
        return ByteBuffer.wrap(key).getLong() ^ Long.MIN_VALUE;
    }
}
