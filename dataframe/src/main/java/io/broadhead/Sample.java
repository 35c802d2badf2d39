package io.broadhead;

import io.broadhead.lazy.plan.Reshape;
import io.broadhead.lazy.step.Pick;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/// Which rows `sample` draws: `Sample.of(100)`, `Sample.fraction(0.1).shuffled().seed(7)`.
///
/// With no seed, one is chosen when the verb is called, so a lazy frame gives the same rows each time it is
/// collected.
public final class Sample {
    private final Pick.Drawn rows;
    private final boolean seeded;

    private Sample(Pick.Drawn rows, boolean seeded) {
        this.rows = rows;
        this.seeded = seeded;
    }

    /// So many rows. Without replacement, the frame must have them.
    public static Sample of(long count) {
        return new Sample(new Pick.Drawn(count, OptionalDouble.empty(), false, false, 0), false);
    }

    /// This share of the rows, rounded down.
    public static Sample fraction(double share) {
        return new Sample(new Pick.Drawn(0, OptionalDouble.of(share + 0.0), false, false, 0), false);
    }

    /// A row may be drawn more than once.
    public Sample withReplacement() {
        return new Sample(new Pick.Drawn(rows.count(), rows.fraction(), true, rows.shuffle(), rows.seed()), seeded);
    }

    /// The rows come in random order, rather than in the frame's.
    public Sample shuffled() {
        return new Sample(new Pick.Drawn(rows.count(), rows.fraction(), rows.replacement(), true, rows.seed()), seeded);
    }

    public Sample seed(long seed) {
        return new Sample(
                new Pick.Drawn(rows.count(), rows.fraction(), rows.replacement(), rows.shuffle(), seed), true);
    }

    Reshape reshape() {
        return new Reshape.Sample(seeded ? rows : seed(new SplittableRandom().nextLong()).rows);
    }
}
