package io.broadhead.expr.catalog;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.Nonexistent;
import io.broadhead.expr.body.Zones;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import io.broadhead.expr.time.Zone;

/// A reading of the clocks in the zone of a call's result, while the call is lowered.
///
/// @param fraction the ticks after the `second`
/// @param offset the seconds by which those clocks are ahead of UTC, where `hasOffset` says that it is known
record WallTime(Site site, Op second, Op fraction, Op hasOffset, Op offset) {
    WallTime(Site site, Op second, Op fraction) {
        this(site, second, fraction, Op.FALSE, site.graph().constant(0L));
    }

    /// The timestamp at which they show it.
    Op instant(Ambiguous ambiguous, Nonexistent nonexistent) {
        Counts counts = new Counts(site);
        Graph graph = site.graph();
        Zone zone = Zone.of(site.type());
        if (zone.isFixed()) {
            return at(counts.of(zone.fixedOffset()), fraction);
        }
        Op table = graph.parameter(zone.offsets());
        Op near = site.call(Zones.class, "near", table, second);
        Op before = site.call(Zones.class, "showsBefore", table, near, second);
        Op after = site.call(Zones.class, "showsAfter", table, near, second);
        Op repeated = graph.and(graph.not(hasOffset), graph.and(before, after));
        Op skipped = graph.not(graph.or(hasOffset, graph.or(before, after)));
        Op found = counts.select(
                ambiguous == Ambiguous.LATEST ? after : graph.not(before),
                site.call(Zones.class, "nextValue", table, near),
                site.call(Zones.class, "value", table, near));
        switch (ambiguous) {
            case RAISE -> site.failIf(repeated, "is ambiguous: the clocks of " + zone.id() + " show that time twice");
            case NULL -> site.validOnlyIf(graph.not(repeated));
            case EARLIEST, LATEST -> {}
        }
        switch (nonexistent) {
            case RAISE -> site.failIf(skipped, "does not exist: the clocks of " + zone.id() + " skip that time");
            case NULL -> site.validOnlyIf(graph.not(skipped));
            case EARLIEST, LATEST -> {
                Op atJump = counts.subtract(0, site.call(Zones.class, "toChange", table, near, second));
                return at(
                        counts.select(skipped, atJump, found),
                        counts.select(skipped, nonexistent == Nonexistent.EARLIEST ? -1 : 0, fraction));
            }
        }
        return at(found, fraction);
    }

    private Op at(Op zoneOffset, Op ticks) {
        Counts counts = new Counts(site);
        return counts.join(
                counts.checked("subtract", second, counts.select(hasOffset, offset, zoneOffset)),
                Resolution.perSecond(site.type()),
                ticks);
    }
}
