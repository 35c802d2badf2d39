package io.broadhead.io.parquet.write;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The least and greatest of some values, each as a key whose unsigned bytes order as the values do.
@SuppressWarnings("ArrayRecordComponent")
record Range(byte[] least, byte[] greatest) {
    /// The range of both, where null stands for that of no values.
    Range with(@Nullable Range other) {
        return other == null
                ? this
                : new Range(
                        Arrays.compareUnsigned(least, other.least) <= 0 ? least : other.least,
                        Arrays.compareUnsigned(greatest, other.greatest) >= 0 ? greatest : other.greatest);
    }

    /// Whether neither end lies beyond that of another range.
    boolean precedes(Range other) {
        return Arrays.compareUnsigned(least, other.least) <= 0 && Arrays.compareUnsigned(greatest, other.greatest) <= 0;
    }
}
