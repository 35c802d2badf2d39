package io.broadhead.engine.simd;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Loops on the machine's widest vectors.
///
/// Comparisons become a bitmap by giving each lane its bit's weight and joining the lanes once for each word, since
/// moving every mask to a register is slow on NEON.
final class VectorLoops implements Simd {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> FOUR_INTS = IntVector.SPECIES_128;
    private static final IntVector LANES = IntVector.zero(INTS).addIndex(1);
    private static final int[] INT_WEIGHTS =
            IntStream.range(0, Integer.SIZE).map(bit -> 1 << bit).toArray();
    private static final long[] LONG_WEIGHTS =
            LongStream.range(0, Long.SIZE).map(bit -> 1L << bit).toArray();
    /// How many partial results a reduction keeps, so that no step waits for the one before.
    private static final int CHAINS = 4;

    private static final ScalarLoops SCALAR = new ScalarLoops();

    /// For each byte, eight ints that start with the positions of its set bits.
    private static final int[] SET_BITS = new int[256 * 8];

    static {
        for (int bits = 0; bits < 256; bits++) {
            for (int rest = bits, at = bits * 8; rest != 0; rest &= rest - 1) {
                SET_BITS[at++] = Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    private VectorLoops() {}

    /// The vector loops, unless this machine's vectors are of a size at which they would be emulated.
    static Simd create() {
        return INTS.length() >= FOUR_INTS.length() && INTS.length() <= Integer.SIZE ? new VectorLoops() : SCALAR;
    }

    @Override
    public void markInts(int[] values, int count, int low, int high, long[] bitmap) {
        IntVector shift = IntVector.broadcast(INTS, Integer.MIN_VALUE - low);
        IntVector top = shift.add(high);
        IntVector zero = shift.sub(shift);
        int whole = count & -Long.SIZE;
        for (int first = 0; first < whole; first += Integer.SIZE) {
            IntVector bits = zero;
            for (int lane = 0; lane < Integer.SIZE; lane += INTS.length()) {
                VectorMask<Integer> inside = IntVector.fromArray(INTS, values, first + lane)
                        .add(shift)
                        .compare(VectorOperators.LE, top);
                bits = bits.or(zero.blend(IntVector.fromArray(INTS, INT_WEIGHTS, lane), inside));
            }
            bitmap[first / Long.SIZE] |= Integer.toUnsignedLong(bits.reduceLanes(VectorOperators.ADD)) << first;
        }
        ScalarLoops.markInts(values, whole, count, low, high, bitmap);
    }

    @Override
    public void markLongs(long[] values, int count, long low, long high, long[] bitmap) {
        LongVector shift = LongVector.broadcast(LONGS, Long.MIN_VALUE - low);
        LongVector top = shift.add(high);
        LongVector zero = shift.sub(shift);
        int whole = count & -Long.SIZE;
        for (int first = 0; first < whole; first += Long.SIZE) {
            LongVector bits = zero;
            for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
                VectorMask<Long> inside = LongVector.fromArray(LONGS, values, first + lane)
                        .add(shift)
                        .compare(VectorOperators.LE, top);
                bits = bits.or(zero.blend(LongVector.fromArray(LONGS, LONG_WEIGHTS, lane), inside));
            }
            bitmap[first / Long.SIZE] = bits.reduceLanes(VectorOperators.ADD);
        }
        ScalarLoops.markLongs(values, whole, count, low, high, bitmap);
    }

    @Override
    public void markFloats(long[] values, int count, double low, double high, long[] bitmap) {
        LongVector zero = LongVector.broadcast(LONGS, 0);
        DoubleVector bottom =
                LongVector.broadcast(LONGS, Double.doubleToRawLongBits(low)).reinterpretAsDoubles();
        DoubleVector top =
                LongVector.broadcast(LONGS, Double.doubleToRawLongBits(high)).reinterpretAsDoubles();
        int whole = count & -Long.SIZE;
        for (int first = 0; first < whole; first += Long.SIZE) {
            LongVector bits = zero;
            for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
                DoubleVector value =
                        LongVector.fromArray(LONGS, values, first + lane).reinterpretAsDoubles();
                VectorMask<Double> inside =
                        value.compare(VectorOperators.GE, bottom).and(value.compare(VectorOperators.LE, top));
                bits = bits.or(zero.blend(LongVector.fromArray(LONGS, LONG_WEIGHTS, lane), inside.cast(LONGS)));
            }
            bitmap[first / Long.SIZE] = bits.reduceLanes(VectorOperators.ADD);
        }
        ScalarLoops.markFloats(values, whole, count, low, high, bitmap);
    }

    @Override
    public void markBytes(byte[] bytes, int from, int to, byte one, byte other, long[] bitmap) {
        if (BYTES.length() > Long.SIZE) {
            SCALAR.markBytes(bytes, from, to, one, other, bitmap);
            return;
        }
        for (int word = from; word < to; word++) {
            long bits = 0;
            for (int at = 0; at < Long.SIZE; at += BYTES.length()) {
                ByteVector some = ByteVector.fromArray(BYTES, bytes, Long.SIZE * word + at);
                bits |= some.eq(one).or(some.eq(other)).toLong() << at;
            }
            bitmap[word] = bits;
        }
    }

    @Override
    public void markLines(byte[] bytes, int from, int to, byte one, byte other, long[] bitmaps) {
        if (BYTES.length() > Long.SIZE) {
            SCALAR.markLines(bytes, from, to, one, other, bitmaps);
        } else if (BYTES.length() > LineMarks.SIXTEEN.length()) {
            LineMarks.byMasks(bytes, from, to, one, other, bitmaps);
        } else {
            LineMarks.byTransposing(bytes, from, to, one, other, bitmaps);
        }
    }

    /// A table lookup costs the same for every byte, so it wins only where many bits are set.
    @Override
    public int expand(long[] bitmap, int count, int[] rows) {
        int set = 0;
        for (long bits : bitmap) {
            set += Long.bitCount(bits);
        }
        int words = set > count / 4 ? count / Long.SIZE : 0;
        int found = 0;
        for (int word = 0; word < words; word++) {
            long bits = bitmap[word];
            int first = word * Long.SIZE;
            if (bits == -1) {
                for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
                    LANES.add(first + lane).intoArray(rows, found + lane);
                }
                found += Long.SIZE;
                continue;
            }
            for (int shift = 0; shift < Long.SIZE; shift += 8) {
                int eight = (int) (bits >>> shift) & 0xFF;
                IntVector.fromArray(FOUR_INTS, SET_BITS, eight * 8)
                        .add(first + shift)
                        .intoArray(rows, found);
                IntVector.fromArray(FOUR_INTS, SET_BITS, eight * 8 + 4)
                        .add(first + shift)
                        .intoArray(rows, found + 4);
                found += Integer.bitCount(eight);
            }
        }
        return ScalarLoops.expand(bitmap, words, rows, found);
    }

    @Override
    public long sum(long[] values, int from, int to) {
        LongVector total = LongVector.zero(LONGS);
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            total = total.add(LongVector.fromArray(LONGS, values, i));
        }
        return total.reduceLanes(VectorOperators.ADD) + SCALAR.sum(values, i, to);
    }

    @Override
    public long sumTopHalves(long[] values, int from, int to) {
        LongVector total = LongVector.zero(LONGS);
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            total = total.add(LongVector.fromArray(LONGS, values, i).lanewise(VectorOperators.ASHR, 32));
        }
        return total.reduceLanes(VectorOperators.ADD) + SCALAR.sumTopHalves(values, i, to);
    }

    @Override
    public double sumFloats(long[] values, int from, int to) {
        DoubleVector a = LongVector.zero(LONGS).reinterpretAsDoubles();
        DoubleVector b = a;
        DoubleVector c = a;
        DoubleVector d = a;
        int i = from;
        for (; i <= to - CHAINS * LONGS.length(); i += CHAINS * LONGS.length()) {
            a = a.add(vector(values, i, 0).reinterpretAsDoubles());
            b = b.add(vector(values, i, 1).reinterpretAsDoubles());
            c = c.add(vector(values, i, 2).reinterpretAsDoubles());
            d = d.add(vector(values, i, 3).reinterpretAsDoubles());
        }
        return a.add(b).add(c.add(d)).reduceLanes(VectorOperators.ADD) + SCALAR.sumFloats(values, i, to);
    }

    @Override
    public long max(long[] values, int from, int to) {
        LongVector a = LongVector.broadcast(LONGS, Long.MIN_VALUE);
        LongVector b = a;
        LongVector c = a;
        LongVector d = a;
        int i = from;
        for (; i <= to - CHAINS * LONGS.length(); i += CHAINS * LONGS.length()) {
            a = a.max(vector(values, i, 0));
            b = b.max(vector(values, i, 1));
            c = c.max(vector(values, i, 2));
            d = d.max(vector(values, i, 3));
        }
        return Math.max(a.max(b).max(c.max(d)).reduceLanes(VectorOperators.MAX), SCALAR.max(values, i, to));
    }

    private static LongVector vector(long[] values, int first, int chain) {
        return LongVector.fromArray(LONGS, values, first + chain * LONGS.length());
    }
}
