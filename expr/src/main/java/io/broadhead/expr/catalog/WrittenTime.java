package io.broadhead.expr.catalog;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Nonexistent;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.TimeScans;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.util.stream.Stream;

/// What a text says of a time, while its reading is lowered.
///
/// @param offset the seconds ahead of UTC, where `hasOffset` holds
record WrittenTime(Op day, Op secondOfDay, Op nanos, Op hasOffset, Op offset) {
    /// The first argument in ISO 8601, as much of it as the result's type holds. It fails for any other text.
    static WrittenTime iso(Site site) {
        Graph graph = site.graph();
        Counts counts = new Counts(site);
        Op zero = counts.of(0);
        boolean timeAlone = site.type() instanceof DataType.TimeOfDay;
        Op date = timeAlone ? zero : site.call(TimeScans.class, "isoDate", site.value(0));
        if (site.type() instanceof DataType.Days) {
            site.failIf(graph.not(atEnd(site, date)), "is not a date such as 2024-12-25");
            return new WrittenTime(value(site, date), zero, zero, Op.FALSE, zero);
        }
        Op time = scan(site, "isoTime", timeAlone ? zero : scan(site, "isoSeparator", date));
        Op offset = scan(site, "utcOffset", time);
        Op hasOffset = TimeRule.Kind.ZONED.takes(site.type()) ? atEnd(site, offset) : Op.FALSE;
        if (timeAlone) {
            site.failIf(graph.not(atEnd(site, time)), "is not a time such as 18:30:00");
        } else {
            site.failIf(
                    graph.not(graph.or(graph.or(atEnd(site, date), atEnd(site, time)), hasOffset)),
                    "is not a timestamp such as 2024-12-25T18:30:00"
                            + (hasOffset.isFalse() && !TimeRule.Kind.ZONED.takes(site.type())
                                    ? "; text with an offset needs a type with a zone"
                                    : ""));
        }
        Op second = counts.divide(value(site, time), Resolution.NANOS_PER_SECOND);
        Op nanos = counts.subtract(value(site, time), counts.multiply(second, Resolution.NANOS_PER_SECOND));
        return new WrittenTime(value(site, date), second, nanos, hasOffset, value(site, offset));
    }

    /// A step of [TimeScans] through the first argument.
    static Op scan(Site site, String step, Op state, Object... more) {
        return site.call(
                TimeScans.class,
                step,
                Stream.concat(Stream.of(site.value(0), state), Stream.of(more)).toArray());
    }

    static Op value(Site site, Op state) {
        return site.call(TimeScans.class, "value", state);
    }

    static Op atEnd(Site site, Op state) {
        return site.call(TimeScans.class, "atEnd", site.value(0).words().getLast(), state);
    }

    /// As the result's type, rounded down to its unit. Without an offset it is a wall time in the type's zone.
    Op toValue(Site site, Ambiguous ambiguous) {
        Counts counts = new Counts(site);
        if (site.type() instanceof DataType.Days) {
            return counts.in32Bits(day);
        }
        Op fraction = counts.divide(nanos, Resolution.nanos(site.type()));
        return site.type() instanceof DataType.TimeOfDay
                ? counts.add(counts.multiply(secondOfDay, Resolution.perSecond(site.type())), fraction)
                : new WallTime(site, second(counts), fraction, hasOffset, offset).instant(ambiguous, Nonexistent.RAISE);
    }

    Op second(Counts counts) {
        return counts.add(counts.multiply(day, Calendars.SECONDS_PER_DAY), secondOfDay);
    }
}
