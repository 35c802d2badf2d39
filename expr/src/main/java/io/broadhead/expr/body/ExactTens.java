package io.broadhead.expr.body;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/// The powers of ten that a Float64 holds exactly. They lie apart from [TenTables], which most numbers never need.
@CpuOnly("the translator copies its finished tables")
final class ExactTens {
    static final int COUNT = 23;

    static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(COUNT).toArray();

    /// Those that a word holds.
    static final long[] WORDS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private ExactTens() {}
}
