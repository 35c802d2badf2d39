package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Almanac;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.Zones;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.AlmanacTable;
import io.broadhead.expr.time.Resolution;
import io.broadhead.expr.time.Zone;

/// A date, time, timestamp or duration as the clock of its zone shows it, while a function is lowered. A date is at
/// midnight, and a time of day is on the first day of 1970.
record WallClock(Counts counts, DataType type, Op value, Zone zone) {
    private static final long DAY = Calendars.SECONDS_PER_DAY;

    static WallClock of(Site site, int argument) {
        return of(site, site.type(argument), site.word(argument));
    }

    static WallClock of(Site site, DataType type, Op value) {
        return new WallClock(new Counts(site), type, value, Zone.of(type));
    }

    private Site site() {
        return counts.site();
    }

    boolean isDate() {
        return type instanceof DataType.Days;
    }

    long perSecond() {
        return Resolution.perSecond(type);
    }

    long perDay() {
        return Resolution.perDay(type);
    }

    /// The whole seconds since 1970 in UTC.
    Op instant() {
        return isDate() ? counts.multiply(value, DAY) : counts.wholes(value, perSecond());
    }

    Op offsets() {
        return site().graph().parameter(zone.offsets());
    }

    /// The position in [#offsets] of the period that holds the value.
    Op period() {
        return site().call(Zones.class, "period", offsets(), instant());
    }

    /// The seconds by which the clock is ahead of UTC.
    Op offset() {
        return zone.isFixed() ? counts.of(zone.fixedOffset()) : site().call(Zones.class, "value", offsets(), period());
    }

    /// The seconds of [#offset] that are daylight saving.
    Op saving() {
        if (zone.isFixed()) {
            return counts.of(0);
        }
        Op savings = site().graph().parameter(zone.savings());
        return site().call(Zones.class, "value", savings, site().call(Zones.class, "period", savings, instant()));
    }

    /// The whole seconds since 1970 on the clock, which wrap at the very ends of a timestamp of seconds.
    Op second() {
        return counts.add(instant(), offset());
    }

    Op day() {
        if (type instanceof DataType.TimeOfDay) {
            return counts.of(0);
        }
        if (counts.is(offset(), 0)) {
            return counts.wholes(value, perDay());
        }
        return perSecond() == 1
                ? site().call(Calendars.class, "localDay", value, offset())
                : counts.wholes(second(), DAY);
    }

    /// A field that [Almanac] has for the day.
    Op calendar(String field) {
        return site().call(Almanac.class, field, entry(day()));
    }

    /// The entry of [Almanac] for any day.
    Op entry(Op day) {
        return site().call(Almanac.class, "entry", site().graph().parameter(AlmanacTable.bytes()), day);
    }

    Op dayOfYear() {
        return counts.subtract(day(), site().call(Calendars.class, "day", calendar("year"), 1L, 0L));
    }

    Op secondOfDay() {
        return counts.subtract(second(), counts.multiply(day(), DAY));
    }

    Op hour() {
        return site().call(Ticks.class, "smallWholes", secondOfDay(), 3600L);
    }

    Op minuteOfHour() {
        return site().call(Ticks.class, "smallRest", site().call(Ticks.class, "smallWholes", secondOfDay(), 60L), 60L);
    }

    Op secondOfMinute() {
        return site().call(Ticks.class, "smallRest", secondOfDay(), 60L);
    }

    /// The ticks since the last whole second.
    Op fraction() {
        return counts.rest(value, perSecond());
    }

    Op nanoOfSecond() {
        return counts.multiply(fraction(), Resolution.NANOS_PER_SECOND / perSecond());
    }

    /// The ticks on the clock since a day began.
    Op ticksSince(Op day) {
        return counts.subtract(
                counts.add(value, counts.multiply(offset(), perSecond())), counts.multiply(day, perDay()));
    }

    Op tickOfDay() {
        return ticksSince(day());
    }

    /// The whole units since midnight, where a unit of so many nanoseconds divides the day.
    Op sinceMidnight(long nanos) {
        long tick = Resolution.nanos(type);
        return tick >= nanos ? counts.multiply(tickOfDay(), tick / nanos) : counts.divide(tickOfDay(), nanos / tick);
    }

    /// The value moved by months and then days on the clock, and then by elapsed ticks, as [TimeStep#add(long, long)]
    /// moves it.
    Op moved(Op months, Op days, Op ticks) {
        Op wholeDays = counts.is(months, 0)
                ? days
                : counts.add(
                        days, counts.subtract(site().call(Almanac.class, "addMonths", entry(day()), months), day()));
        if (isDate()) {
            return counts.in32Bits(counts.add(counts.add(value, wholeDays), ticks));
        }
        Op seconds = counts.multiply(wholeDays, DAY);
        if (!zone.isFixed()) {
            Op offset = site().call(Zones.class, "wallOffset", offsets(), counts.add(second(), seconds), offset());
            seconds = counts.add(seconds, counts.subtract(offset(), offset));
        }
        if (counts.is(ticks, 0)) {
            return counts.join(seconds, perSecond(), value);
        }
        counts.overflowIf(site().call(Ticks.class, "joinOverflows", seconds, perSecond(), value, ticks));
        return counts.add(counts.add(counts.multiply(seconds, perSecond()), value), ticks);
    }

    Op movedByDays(Op days) {
        return moved(counts.of(0), days, counts.of(0));
    }
}
