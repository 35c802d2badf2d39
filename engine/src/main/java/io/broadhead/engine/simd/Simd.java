package io.broadhead.engine.simd;

import java.util.Optional;

/// Loops over one batch that are shared by all queries. Floats are passed as their bits.
///
/// A `mark` method sets the bits, least significant first, of the first `count` values that lie from `low` to `high`.
/// Both are included, and `low` must not exceed `high`. The bitmap starts as zeros. A `select` method marks and then
/// expands.
public interface Simd {
    /// The faster form of each loop. The vector forms need `--add-modules jdk.incubator.vector`.
    static Simd best() {
        Optional<Module> vectors = ModuleLayer.boot().findModule("jdk.incubator.vector");
        // Tests set this to true or false, to get one form from the first row.
        String scalar = System.getProperty("broadhead.test.scalar");
        if (vectors.isEmpty() || Boolean.parseBoolean(scalar)) {
            return new ScalarLoops();
        }
        Simd.class.getModule().addReads(vectors.get());
        return scalar == null ? WarmingLoops.INSTANCE : VectorLoops.create();
    }

    void markInts(int[] values, int count, int low, int high, long[] bitmap);

    void markLongs(long[] values, int count, long low, long high, long[] bitmap);

    void markFloats(long[] values, int count, double low, double high, long[] bitmap);

    /// Sets the words of `bitmap` from `from` up to `to`, each to which of its 64 bytes are `one` or `other`.
    void markBytes(byte[] bytes, int from, int to, byte one, byte other, long[] bitmap);

    /// Sets two words of `bitmaps` for each 64 bytes from `from` up to `to`: which of them are `one`, and which are
    /// `other`. A line feed or a carriage return is marked in both.
    void markLines(byte[] bytes, int from, int to, byte one, byte other, long[] bitmaps);

    /// Writes the positions of the set bits, and gives their number. `rows` must have room for `count`.
    int expand(long[] bitmap, int count, int[] rows);

    default int selectInts(int[] values, int count, int low, int high, int[] rows) {
        long[] bitmap = new long[Math.ceilDiv(count, Long.SIZE)];
        markInts(values, count, low, high, bitmap);
        return expand(bitmap, count, rows);
    }

    default int selectLongs(long[] values, int count, long low, long high, int[] rows) {
        long[] bitmap = new long[Math.ceilDiv(count, Long.SIZE)];
        markLongs(values, count, low, high, bitmap);
        return expand(bitmap, count, rows);
    }

    default int selectFloats(long[] values, int count, double low, double high, int[] rows) {
        long[] bitmap = new long[Math.ceilDiv(count, Long.SIZE)];
        markFloats(values, count, low, high, bitmap);
        return expand(bitmap, count, rows);
    }

    /// The sum, wrapped to 64 bits.
    long sum(long[] values, int from, int to);

    /// The sum of each value's signed top half. With [#sum] it gives the exact total.
    long sumTopHalves(long[] values, int from, int to);

    /// The sum, in no promised order.
    double sumFloats(long[] values, int from, int to);

    /// The greatest value, or `Long.MIN_VALUE` if there is none.
    long max(long[] values, int from, int to);
}
