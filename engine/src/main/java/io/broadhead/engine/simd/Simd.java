package io.broadhead.engine.simd;

import java.util.Optional;

/// Loops over one batch that are shared by all queries. Floats are passed as their bits.
///
/// A `select` method writes the increasing indices of the values from `low` to `high`, both included, into `rows`, and
/// gives how many there are. `rows` must have room for `count`, and `low` must not exceed `high`.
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

    int selectInts(int[] values, int count, int low, int high, int[] rows);

    int selectLongs(long[] values, int count, long low, long high, int[] rows);

    int selectFloats(long[] values, int count, double low, double high, int[] rows);

    /// The sum, wrapped to 64 bits.
    long sum(long[] values, int from, int to);

    /// The sum of each value's signed top half. With [#sum] it gives the exact total.
    long sumTopHalves(long[] values, int from, int to);

    /// The sum, in no promised order.
    double sumFloats(long[] values, int from, int to);

    /// The greatest value, or `Long.MIN_VALUE` if there is none.
    long max(long[] values, int from, int to);
}
