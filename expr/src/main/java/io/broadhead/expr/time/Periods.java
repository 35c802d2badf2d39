package io.broadhead.expr.time;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Weeks;
import java.math.BigInteger;
import java.util.Locale;

/// A division of the wall clock into periods, for the values of one type.
///
/// @param length how many ticks, days or months each lasts
/// @param origin a tick, day or month at which one starts, or else the size of the unit within which they are counted
public record Periods(Kind kind, long length, long origin) {
    /// What is counted, and from where.
    public enum Kind {
        /// Periods are shorter than a tick, so that every value is a boundary.
        NONE,
        TICKS,
        /// From each multiple of `origin` ticks.
        TICKS_IN_UNIT,
        DAYS,
        DAYS_IN_MONTH,
        /// From the first week of each year, which starts on the day of the week `origin`.
        DAYS_IN_WEEK_YEAR,
        MONTHS,
        MONTHS_IN_YEAR
    }

    private static final long LONGEST_MONTH = 31;

    /// The periods of `truncate`, which are counted from 1970 or from its first Monday.
    ///
    /// @throws InvalidQueryException if the interval is no period, or does not suit the type
    public static Periods of(DataType type, Interval every) {
        TimeStep step = TimeStep.of(type, every);
        if (Long.signum(every.months()) + Long.signum(every.weeks()) + Long.signum(every.days() | step.ticks()) != 1) {
            throw new InvalidQueryException(
                    "a period is a positive number of months, of weeks, or of days and smaller units, not \"" + every
                            + "\"");
        }
        String name = "\"" + every + "\"";
        if (every.months() != 0) {
            return new Periods(Kind.MONTHS, every.months(), Calendars.MONTHS_BEFORE_1970).checked(type, name);
        }
        if (every.weeks() != 0) {
            return new Periods(Kind.DAYS, 7 * every.weeks(), firstOf1970(Weeks.MONDAY)).checked(type, name);
        }
        return (step.ticks() == 0 && hasDate(type)
                        ? new Periods(Kind.DAYS, every.days(), 0)
                        : new Periods(Kind.TICKS, step.wallTicks().orElseThrow(() -> tooLong(name, type)), 0))
                .checked(type, name);
    }

    /// The periods of Arrow's rounding functions.
    ///
    /// @param inUnit whether they are counted from the start of the next larger unit
    public static Periods of(DataType type, long multiple, CalendarUnit unit, long weekStart, boolean inUnit) {
        String name = "of " + multiple + " " + unit.name().toLowerCase(Locale.ROOT) + "s";
        if (unit.compareTo(hasDate(type) ? CalendarUnit.DAY : CalendarUnit.WEEK) < 0) {
            return ofClock(type, multiple, unit, inUnit && unit != CalendarUnit.DAY, name);
        }
        if (multiple > Integer.MAX_VALUE) {
            throw tooLong(name, type);
        }
        Periods periods = switch (unit) {
            case DAY -> new Periods(inUnit ? Kind.DAYS_IN_MONTH : Kind.DAYS, multiple, 0);
            case WEEK ->
                inUnit
                        ? new Periods(Kind.DAYS_IN_WEEK_YEAR, 7 * multiple, weekStart)
                        : new Periods(Kind.DAYS, 7 * multiple, firstOf1970(weekStart) - 7);
            case YEAR -> new Periods(Kind.MONTHS, 12 * multiple, 0);
            default ->
                new Periods(
                        inUnit ? Kind.MONTHS_IN_YEAR : Kind.MONTHS,
                        unit.months() * multiple,
                        Calendars.MONTHS_BEFORE_1970);
        };
        return periods.checked(type, name);
    }

    private static Periods ofClock(DataType type, long multiple, CalendarUnit unit, boolean inUnit, String name) {
        long tick = Resolution.nanos(type);
        BigInteger[] ticks = BigInteger.valueOf(multiple)
                .multiply(BigInteger.valueOf(unit.nanos()))
                .divideAndRemainder(BigInteger.valueOf(tick));
        if (ticks[0].signum() == 0) {
            return new Periods(Kind.NONE, 1, 0);
        }
        if (ticks[1].signum() != 0) {
            throw new InvalidQueryException("the period " + name + " is finer than " + type + " can hold");
        }
        if (ticks[0].bitLength() >= Long.SIZE) {
            throw tooLong(name, type);
        }
        long larger = Math.max(1, CalendarUnit.values()[unit.ordinal() + 1].nanos() / tick);
        return new Periods(inUnit ? Kind.TICKS_IN_UNIT : Kind.TICKS, ticks[0].longValue(), inUnit ? larger : 0)
                .checked(type, name);
    }

    private static boolean hasDate(DataType type) {
        return type.decoded() instanceof DataType.Days || type.decoded() instanceof DataType.Timestamp;
    }

    /// The first day of 1970 that is this day of the week.
    private static long firstOf1970(long dayOfWeek) {
        return Math.floorMod(dayOfWeek - Weeks.DAY_ZERO, 7L);
    }

    /// A period's ticks must fit in 64 bits, with room for a change of the clocks.
    private Periods checked(DataType type, String name) {
        if (kind != Kind.TICKS && kind != Kind.TICKS_IN_UNIT && !hasDate(type)) {
            throw new InvalidQueryException(
                    "the period " + name + " follows the calendar, and " + type + " has no date");
        }
        long perDay = Resolution.perDay(type);
        long days = switch (kind) {
            case NONE, TICKS, TICKS_IN_UNIT -> length / perDay;
            case DAYS, DAYS_IN_MONTH, DAYS_IN_WEEK_YEAR -> length;
            case MONTHS, MONTHS_IN_YEAR -> LONGEST_MONTH * length;
        };
        if (!(type.decoded() instanceof DataType.Int) && days > Long.MAX_VALUE / perDay - LONGEST_MONTH) {
            throw tooLong(name, type);
        }
        return this;
    }

    private static InvalidQueryException tooLong(String name, DataType type) {
        return new InvalidQueryException("the period " + name + " is too long for " + type);
    }

    /// Whether periods start at midnight.
    public boolean areWholeDays() {
        return kind.compareTo(Kind.DAYS) >= 0;
    }
}
