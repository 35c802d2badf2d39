package io.broadhead.expr.time;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Calendars;
import java.util.OptionalLong;

/// An [Interval] on the values of one date, timestamp or integer type, which it takes as they are stored:
/// days, units
/// since 1970, or the integers themselves. These are called ticks.
public final class TimeStep {
    private static final long DAY = Calendars.SECONDS_PER_DAY;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long FIRST_MONDAY = 4;

    private final Interval interval;
    private final Zone zone;
    private final boolean timestamp;
    private final long perSecond;
    private final long perDay;
    private final long days;

    /// The part that is elapsed time.
    private final long ticks;

    private TimeStep(DataType type, Interval interval) {
        this.interval = interval;
        this.zone = Zone.of(type);
        this.timestamp = type instanceof DataType.Timestamp;
        this.perSecond = type instanceof DataType.Timestamp time ? time.unit().perSecond() : 1;
        this.perDay = timestamp ? DAY * perSecond : 1;
        this.days = 7 * interval.weeks() + interval.days();
        long tickNanos = DAY * NANOS_PER_SECOND / perDay;
        this.ticks = interval.nanos() / tickNanos + interval.indices();
        boolean suits = type instanceof DataType.Int
                ? interval.signum() == Long.signum(interval.indices())
                : (timestamp || type instanceof DataType.Days) && interval.indices() == 0;
        if (!suits) {
            throw new InvalidQueryException("the duration \"" + interval + "\" does not suit " + type
                    + ": dates and timestamps take units of time, and integers take i");
        }
        if (interval.nanos() % tickNanos != 0) {
            throw new InvalidQueryException("the duration \"" + interval + "\" is finer than " + type + " can hold");
        }
    }

    /// A step that can be added.
    ///
    /// @throws InvalidQueryException if the interval's units do not suit the type, or are finer than its ticks
    public static TimeStep of(DataType type, Interval interval) {
        return new TimeStep(type.decoded(), interval);
    }

    /// A step that can also [#truncate].
    ///
    /// @throws InvalidQueryException also if it is not positive, or mixes months or weeks with other units
    public static TimeStep every(DataType type, Interval interval) {
        TimeStep step = of(type, interval);
        int kinds = Long.signum(interval.months())
                + Long.signum(interval.weeks())
                + Long.signum(interval.days() | step.ticks);
        if (kinds != 1) {
            throw new InvalidQueryException("a period is a positive number of months, of weeks, or of days and"
                    + " smaller units, not \"" + interval + "\"");
        }
        if (step.ticks != 0 && step.wallTicks().isEmpty()) {
            throw new InvalidQueryException("the period \"" + interval + "\" is too long for " + type);
        }
        return step;
    }

    /// The ticks that [#add] adds, if they are the same for every value.
    public OptionalLong fixedTicks() {
        return interval.months() == 0 && (days == 0 || zone.isFixed()) ? wallTicks() : OptionalLong.empty();
    }

    /// A value from which periods start every [#fixedTicks], if the zone has one offset and they do.
    public OptionalLong fixedOrigin() {
        return zone.isFixed() && fixedTicks().isPresent()
                ? OptionalLong.of(originDay() * perDay - zone.offsetAt(0) * perSecond)
                : OptionalLong.empty();
    }

    private OptionalLong wallTicks() {
        return Calendars.joinOverflows(days, perDay, ticks)
                ? OptionalLong.empty()
                : OptionalLong.of(days * perDay + ticks);
    }

    private long originDay() {
        return interval.weeks() == 0 ? 0 : FIRST_MONDAY;
    }

    public long add(long value) {
        return add(value, 1);
    }

    /// Adds `times` steps at once: the months and then the days on the wall clock, and then the rest. A day
    /// that
    /// the month lacks becomes its last. Skipped and repeated wall times are settled as `ZonedDateTime` does.
    ///
    /// @throws ArithmeticException if the result does not fit 64 bits
    public long add(long value, long times) {
        long months = Math.toIntExact(Math.multiplyExact(interval.months(), times));
        long wholeDays = Math.multiplyExact(days, times);
        long moved = value;
        if (!timestamp) {
            moved = Math.addExact(months == 0 ? value : Calendars.addMonths(value, months), wholeDays);
        } else if (months != 0 || wholeDays != 0) {
            long second = Math.floorDiv(value, perSecond);
            long offset = zone.offsetAt(second);
            long day = Math.addExact(Calendars.addMonths(Calendars.localDay(second, offset), months), wholeDays);
            long wall = join(day, DAY, Calendars.secondOfDay(second, offset));
            moved = join(zone.instant(wall, offset), perSecond, Math.floorMod(value, perSecond));
        }
        return Math.addExact(moved, Math.multiplyExact(ticks, times));
    }

    /// The start of the period that holds a value. Periods are counted on the wall clock from 1970, and weeks
    /// from
    /// its first Monday. In an hour that is repeated each pass has its own periods, unless they are whole days.
    ///
    /// @throws ArithmeticException if the result does not fit 64 bits
    public long truncate(long value) {
        if (!timestamp) {
            return ticks == 0 ? firstDay(value) : Math.subtractExact(value, Math.floorMod(value, days + ticks));
        }
        long second = Math.floorDiv(value, perSecond);
        long offset = zone.offsetAt(second);
        if (ticks == 0) {
            long wall = Math.multiplyExact(firstDay(Calendars.localDay(second, offset)), DAY);
            return start(wall, 0, zone.offsetAt(wall - DAY));
        }
        long into = Calendars.sincePeriodStart(value, -offset * perSecond, days * perDay + ticks);
        long back = Math.floorMod(value, perSecond) - into;
        long wall = Math.addExact(second, Math.addExact(offset, Math.floorDiv(back, perSecond)));
        return start(wall, Math.floorMod(back, perSecond), offset);
    }

    private long firstDay(long day) {
        return interval.months() == 0
                ? day - Math.floorMod(day - originDay(), days)
                : Calendars.floorMonths(day, interval.months());
    }

    /// A period whose start the clocks skip begins when they jump.
    private long start(long wall, long fraction, long preferredOffset) {
        long second = zone.instant(wall, preferredOffset);
        boolean skipped = second + zone.offsetAt(second) != wall;
        return skipped ? join(zone.lastChange(second), perSecond, 0) : join(second, perSecond, fraction);
    }

    private static long join(long wholes, long size, long rest) {
        if (Calendars.joinOverflows(wholes, size, rest)) {
            throw new ArithmeticException("the time does not fit 64 bits");
        }
        return wholes * size + rest;
    }
}
