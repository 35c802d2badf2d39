package io.broadhead.expr.time;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Almanac;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.Zones;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// An [Interval] on the values of one temporal or integer type, which it takes as they are stored. These are called
/// ticks.
public final class TimeStep {
    private static final long DAY = Calendars.SECONDS_PER_DAY;

    private final Interval interval;
    private final @Nullable Periods periods;
    private final boolean timestamp;
    private final long perSecond;
    private final long perDay;
    private final long days;
    private final long ticks;

    /// The zone's table, or null if it has the one offset.
    private final byte @Nullable [] zone;

    private final long fixedOffset;

    private TimeStep(DataType type, Interval interval, @Nullable Periods periods) {
        Zone rules = Zone.of(type);
        this.interval = interval;
        this.periods = periods;
        this.zone = rules.isFixed() ? null : rules.offsets();
        this.fixedOffset = rules.fixedOffset();
        this.timestamp = type instanceof DataType.Timestamp;
        this.perSecond = Resolution.perSecond(type);
        this.perDay = Resolution.perDay(type);
        this.days = 7 * interval.weeks() + interval.days();
        this.ticks = interval.nanos() / Resolution.nanos(type) + interval.indices();
        if (!suits(type, interval)) {
            throw new InvalidQueryException(
                    "the duration \"" + interval + "\" does not suit " + type
                            + ": dates and timestamps take units of time, times and durations take those below a month, and integers take i");
        }
        if (interval.nanos() % Resolution.nanos(type) != 0) {
            throw new InvalidQueryException("the duration \"" + interval + "\" is finer than " + type + " can hold");
        }
    }

    private static boolean suits(DataType type, Interval interval) {
        return switch (type) {
            case DataType.Int _ -> interval.signum() == Long.signum(interval.indices());
            case DataType.Days _, DataType.Timestamp _ -> interval.indices() == 0;
            case DataType.TimeOfDay _, DataType.Elapsed _ -> interval.indices() == 0 && interval.months() == 0;
            default -> false;
        };
    }

    /// A step that can be added.
    ///
    /// @throws InvalidQueryException if the interval's units do not suit the type, or are finer than its ticks
    public static TimeStep of(DataType type, Interval interval) {
        return new TimeStep(type.decoded(), interval, null);
    }

    /// A step that can also [#truncate].
    ///
    /// @throws InvalidQueryException also if it is not positive, or mixes months or weeks with other units
    public static TimeStep every(DataType type, Interval interval) {
        return new TimeStep(type.decoded(), interval, Periods.of(type, interval));
    }

    /// The ticks of an interval with no months, in which every day has 24 hours.
    public static long elapsed(DataType type, Interval interval) {
        return of(type.decoded() instanceof DataType.Timestamp time ? DataType.timestamp(time.unit()) : type, interval)
                .add(0);
    }

    /// The part that is whole days.
    public long days() {
        return days;
    }

    /// The part that is elapsed time.
    public long ticks() {
        return ticks;
    }

    /// The ticks that [#add] adds, if they are the same for every value.
    public OptionalLong fixedTicks() {
        return interval.months() == 0 && (days == 0 || zone == null) ? wallTicks() : OptionalLong.empty();
    }

    /// The days and the ticks together, if they fit.
    OptionalLong wallTicks() {
        return Ticks.joinOverflows(days, perDay, ticks) ? OptionalLong.empty() : OptionalLong.of(days * perDay + ticks);
    }

    public long add(long value) {
        return add(value, 1);
    }

    /// Adds `times` steps at once: the months and then the days on the wall clock, and then the rest. A day that
    /// the month lacks becomes its last. Skipped and repeated wall times are settled as `ZonedDateTime` does.
    ///
    /// @throws ArithmeticException if the result does not fit 64 bits
    public long add(long value, long times) {
        long months = Math.toIntExact(Math.multiplyExact(interval.months(), times));
        long wholeDays = Math.multiplyExact(days, times);
        long moved = value;
        if (months != 0 || wholeDays != 0) {
            long offset = offset(value);
            long day = day(value, offset);
            wholeDays = Math.addExact(
                    wholeDays, months == 0 ? 0 : Almanac.addMonths(AlmanacTable.entry(day), months) - day);
            if (zone == null) {
                moved = join(wholeDays, perDay, value);
            } else {
                long ahead = Math.addExact(Math.multiplyExact(wholeDays, DAY), offset);
                moved = join(
                        ahead - Zones.wallOffset(zone, Ticks.wholes(value, perSecond) + ahead, offset),
                        perSecond,
                        value);
            }
        }
        return join(times, ticks, moved);
    }

    /// The start of the period that holds a value, as the function `truncate` gives it.
    ///
    /// @throws ArithmeticException if the result does not fit 64 bits
    public long truncate(long value) {
        Periods every = requireNonNull(periods);
        long offset = offset(value);
        long since;
        if (every.areWholeDays()) {
            long day = day(value, offset);
            since = value + offset * perSecond - firstDay(every, day) * perDay;
        } else {
            since = Ticks.sinceStart(value, Ticks.rest(-offset * perSecond, every.length()), every.length());
        }
        if (zone != null) {
            int period = Zones.period(zone, Ticks.wholes(value, perSecond));
            since = Zones.since(zone, period, value, perSecond, since, every.areWholeDays() ? 0 : every.length());
        }
        return Math.subtractExact(value, since);
    }

    private static long firstDay(Periods every, long day) {
        boolean months = every.kind() == Periods.Kind.MONTHS;
        long count = months ? Almanac.months(AlmanacTable.entry(day)) : day;
        long first = count - Ticks.rest(count - every.origin(), every.length());
        return months ? Calendars.firstDay(first) : first;
    }

    private long offset(long value) {
        return zone == null ? fixedOffset : Zones.value(zone, Zones.period(zone, Ticks.wholes(value, perSecond)));
    }

    private long day(long value, long offset) {
        return timestamp ? Calendars.localDay(Ticks.wholes(value, perSecond), offset) : value;
    }

    private static long join(long wholes, long size, long rest) {
        if (Ticks.joinOverflows(wholes, size, rest)) {
            throw new ArithmeticException("the time does not fit 64 bits");
        }
        return wholes * size + rest;
    }
}
