package io.broadhead.engine.simd;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Plain loops with no branch on the data. They also finish the rows that fill no whole vector.
final class ScalarLoops implements Simd {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_SEVEN = 0x7F * EACH_BYTE;
    private static final long TOP_BITS_TO_TOP_BYTE = 0x0002040810204081L;

    @Override
    public void markInts(int[] values, int count, int low, int high, long[] bitmap) {
        markInts(values, 0, count, low, high, bitmap);
    }

    static void markInts(int[] values, int from, int to, int low, int high, long[] bitmap) {
        for (int first = from; first < to; first += Long.SIZE) {
            long bits = 0;
            for (int i = Math.min(to - first, Long.SIZE) - 1; i >= 0; i--) {
                long value = values[first + i];
                bits = bits << 1 | ~((value - low) | (high - value)) >>> 63;
            }
            bitmap[first / Long.SIZE] = bits;
        }
    }

    @Override
    public void markLongs(long[] values, int count, long low, long high, long[] bitmap) {
        markLongs(values, 0, count, low, high, bitmap);
    }

    static void markLongs(long[] values, int from, int to, long low, long high, long[] bitmap) {
        for (int first = from; first < to; first += Long.SIZE) {
            long bits = 0;
            for (int i = Math.min(to - first, Long.SIZE) - 1; i >= 0; i--) {
                long above = values[first + i] - low;
                bits = bits << 1 | (Long.compareUnsigned(above, high - low) - 1) >>> 31;
            }
            bitmap[first / Long.SIZE] = bits;
        }
    }

    @Override
    public void markFloats(long[] values, int count, double low, double high, long[] bitmap) {
        markFloats(values, 0, count, low, high, bitmap);
    }

    static void markFloats(long[] values, int from, int to, double low, double high, long[] bitmap) {
        for (int first = from; first < to; first += Long.SIZE) {
            long bits = 0;
            for (int i = Math.min(to - first, Long.SIZE) - 1; i >= 0; i--) {
                double value = Double.longBitsToDouble(values[first + i]);
                bits = bits << 1 | ((value >= low ? 1 : 0) & (value <= high ? 1 : 0));
            }
            bitmap[first / Long.SIZE] = bits;
        }
    }

    @Override
    public void markBytes(byte[] bytes, int from, int to, byte one, byte other, long[] bitmap) {
        long ones = EACH_BYTE * (one & 0xFF);
        long others = EACH_BYTE * (other & 0xFF);
        for (int word = from; word < to; word++) {
            long bits = 0;
            for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
                long eight = (long) WORD.get(bytes, Long.SIZE * word + at);
                bits |= clearTops(nonZero(eight ^ ones) & nonZero(eight ^ others)) << at;
            }
            bitmap[word] = bits;
        }
    }

    @Override
    public void markLines(byte[] bytes, int from, int to, byte one, byte other, long[] bitmaps) {
        long ones = EACH_BYTE * (one & 0xFF);
        long others = EACH_BYTE * (other & 0xFF);
        for (int word = from; word < to; word++) {
            long first = 0;
            long second = 0;
            for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
                long eight = (long) WORD.get(bytes, Long.SIZE * word + at);
                long noBreak = nonZero(eight ^ EACH_BYTE * '\n') & nonZero(eight ^ EACH_BYTE * '\r');
                first |= clearTops(noBreak & nonZero(eight ^ ones)) << at;
                second |= clearTops(noBreak & nonZero(eight ^ others)) << at;
            }
            bitmaps[2 * word] = first;
            bitmaps[2 * word + 1] = second;
        }
    }

    /// A bit for each byte whose top bit is clear.
    private static long clearTops(long bytes) {
        return (~(bytes | LOW_SEVEN) * TOP_BITS_TO_TOP_BYTE) >>> 56;
    }

    /// Each byte's top bit says whether it is not zero.
    private static long nonZero(long bytes) {
        return ((bytes & LOW_SEVEN) + LOW_SEVEN) | bytes;
    }

    @Override
    public int expand(long[] bitmap, int count, int[] rows) {
        return expand(bitmap, 0, rows, 0);
    }

    /// Writes four positions at a time where there is room, so that fewer branches depend on the data.
    static int expand(long[] bitmap, int firstWord, int[] rows, int found) {
        for (int word = firstWord; word < bitmap.length; word++) {
            long bits = bitmap[word];
            int first = word * Long.SIZE;
            int at = found;
            found += Long.bitCount(bits);
            for (; bits != 0 && at <= rows.length - 4; at += 4) {
                for (int i = 0; i < 4; i++) {
                    rows[at + i] = first + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                }
            }
            for (; bits != 0; bits &= bits - 1) {
                rows[at++] = first + Long.numberOfTrailingZeros(bits);
            }
        }
        return found;
    }

    @Override
    public long sum(long[] values, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += values[i];
        }
        return total;
    }

    @Override
    public long sumTopHalves(long[] values, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += values[i] >> 32;
        }
        return total;
    }

    @Override
    public double sumFloats(long[] values, int from, int to) {
        double total = 0;
        for (int i = from; i < to; i++) {
            total += Double.longBitsToDouble(values[i]);
        }
        return total;
    }

    @Override
    public long max(long[] values, int from, int to) {
        long greatest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            greatest = Math.max(greatest, values[i]);
        }
        return greatest;
    }
}
