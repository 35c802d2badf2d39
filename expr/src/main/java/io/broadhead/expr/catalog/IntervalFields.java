package io.broadhead.expr.catalog;

import io.broadhead.expr.body.Intervals;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// An interval while it is lowered.
record IntervalFields(Op months, Op days, Op nanos) {
    static IntervalFields of(Site site, int argument) {
        Op high = site.value(argument).words().getLast();
        return new IntervalFields(
                site.call(Intervals.class, "months", high),
                site.call(Intervals.class, "days", high),
                site.call(Intervals.class, "nanos", site.word(argument)));
    }

    /// The interval of `operation` on each pair of fields, which fails where one overflows.
    IntervalFields combine(Counts counts, String operation, IntervalFields other) {
        return new IntervalFields(
                counts.checked(operation, months, other.months),
                counts.checked(operation, days, other.days),
                counts.checked(operation, nanos, other.nanos));
    }

    /// Fails where the months or the days do not fit.
    List<Op> words(Counts counts) {
        return List.of(
                counts.site().call(Intervals.class, "low", nanos),
                counts.site().call(Intervals.class, "high", counts.in32Bits(months), counts.in32Bits(days)));
    }
}
