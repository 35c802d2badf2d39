package io.broadhead.expr;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/// Which rows `sample` draws: `Sample.of(100)`, `Sample.fraction(0.1).shuffled().seed(7)`.
///
/// With no seed, one is chosen when `sample` is called, so a lazy frame gives the same rows each time it is collected.
///
/// @param count how many rows, if there is no `share`
public record Sample(long count, OptionalDouble share, boolean replacement, boolean shuffle, OptionalLong fixedSeed) {
    public Sample {
        double part = share.orElse(0);
        if (count < 0 || !Double.isFinite(part) || part < 0) {
            throw new InvalidQueryException(
                    "a sample's size is 0 or more, not " + (share.isPresent() ? (Object) part : (Object) count));
        }
    }

    /// So many rows. Without replacement, the frame must have them.
    public static Sample of(long count) {
        return new Sample(count, OptionalDouble.empty(), false, false, OptionalLong.empty());
    }

    /// This share of the rows, rounded down.
    public static Sample fraction(double share) {
        return new Sample(0, OptionalDouble.of(share + 0.0), false, false, OptionalLong.empty());
    }

    /// A row may be drawn more than once.
    public Sample withReplacement() {
        return new Sample(count, share, true, shuffle, fixedSeed);
    }

    /// The rows come in random order, rather than in the frame's.
    public Sample shuffled() {
        return new Sample(count, share, replacement, true, fixedSeed);
    }

    public Sample seed(long seed) {
        return new Sample(count, share, replacement, shuffle, OptionalLong.of(seed));
    }

    /// The seed that was given, or else a new one each time.
    public long chooseSeed() {
        return fixedSeed.orElseGet(() -> new SplittableRandom().nextLong());
    }

    Compound.Window head() {
        Compound.Window sized = share.isPresent()
                ? WindowFunction.SAMPLE_FRACTION.head().with("fraction", share.getAsDouble())
                : WindowFunction.SAMPLE.head().with("n", count);
        return sized.with("with_replacement", replacement)
                .with("shuffle", shuffle)
                .with("seed", chooseSeed());
    }
}
