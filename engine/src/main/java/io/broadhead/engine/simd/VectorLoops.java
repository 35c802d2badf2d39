package io.broadhead.engine.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Loops on the machine's widest vectors.
///
/// A selection compares 64 rows into a bitmap, and then turns the bitmap into indices.
final class VectorLoops implements Simd {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> FOUR_INTS = IntVector.SPECIES_128;
    private static final IntVector LANES = IntVector.zero(INTS).addIndex(1); private static final int MOST_BITS_ONE_BY_ONE = 12;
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
        return INTS.length() >= FOUR_INTS.length() && INTS.length() <= Long.SIZE ? new VectorLoops() : SCALAR;
    }

    @Override
    public int selectInts(int[] values, int count, int low, int high, int[] rows) {
        int shift = Integer.MIN_VALUE - low;
        int found = 0;
        int i = 0;
        for (; i <= count - Long.SIZE; i += Long.SIZE) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
                IntVector value = IntVector.fromArray(INTS, values, i + lane);
                bits |= value.add(shift)
                                .compare(VectorOperators.LE, high + shift)
                                .toLong()
                        << lane;
            }
            found = expand(bits, i, rows, found);
        }
        return ScalarLoops.selectInts(values, i, count, low, high, rows, found);
    }

    @Override
    public int selectLongs(long[] values, int count, long low, long high, int[] rows) {
        long shift = Long.MIN_VALUE - low;
        int found = 0;
        int i = 0;
        for (; i <= count - Long.SIZE; i += Long.SIZE) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
                LongVector value = LongVector.fromArray(LONGS, values, i + lane);
                bits |= value.add(shift)
                                .compare(VectorOperators.LE, high + shift)
                                .toLong()
                        << lane;
            }
            found = expand(bits, i, rows, found);
        }
        return ScalarLoops.selectLongs(values, i, count, low, high, rows, found);
    }

    @Override
    public int selectFloats(long[] values, int count, double low, double high, int[] rows) {
        int found = 0;
        int i = 0;
        for (; i <= count - Long.SIZE; i += Long.SIZE) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
                DoubleVector value =
                        LongVector.fromArray(LONGS, values, i + lane).reinterpretAsDoubles();
                bits |= value.compare(VectorOperators.GE, low)
                                .and(value.compare(VectorOperators.LE, high))
                                .toLong()
                        << lane;
            }
            found = expand(bits, i, rows, found);
        }
        return ScalarLoops.selectFloats(values, i, count, low, high, rows, found);
    }

    /// Appends `first` plus the position of each set bit. It may write more, but not past `first + 64`.
    private static int expand(long bits, int first, int[] rows, int found) {
        if (bits == -1) { for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) { LANES.add(first + lane).intoArray(rows, found + lane); } return found + Long.SIZE; }
if (Long.bitCount(bits) > MOST_BITS_ONE_BY_ONE) {
            return expandByTable(bits, first, rows, found);
        }
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            rows[found++] = first + Long.numberOfTrailingZeros(rest);
        }
        return found;
    }

    private static int expandByTable(long bits, int first, int[] rows, int found) {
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
        return found;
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
        DoubleVector even = LongVector.zero(LONGS).reinterpretAsDoubles();
        DoubleVector odd = even;
        int i = from;
        for (; i <= to - 2 * LONGS.length(); i += 2 * LONGS.length()) {
            even = even.add(LongVector.fromArray(LONGS, values, i).reinterpretAsDoubles());
            odd = odd.add(
                    LongVector.fromArray(LONGS, values, i + LONGS.length()).reinterpretAsDoubles());
        }
        return even.add(odd).reduceLanes(VectorOperators.ADD) + SCALAR.sumFloats(values, i, to);
    }

    @Override
    public long max(long[] values, int from, int to) {
        LongVector even = LongVector.broadcast(LONGS, Long.MIN_VALUE);
        LongVector odd = even;
        int i = from;
        for (; i <= to - 2 * LONGS.length(); i += 2 * LONGS.length()) {
            even = even.max(LongVector.fromArray(LONGS, values, i));
            odd = odd.max(LongVector.fromArray(LONGS, values, i + LONGS.length()));
        }
        return Math.max(even.max(odd).reduceLanes(VectorOperators.MAX), SCALAR.max(values, i, to));
    }
}
