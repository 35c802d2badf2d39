package io.broadhead.expr.catalog;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Nonexistent;
import io.broadhead.expr.Option;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// Dates, times and timestamps from their fields.
final class TimeConstructors {
    private static final TimeRule.Kind INTEGER = TimeRule.Kind.INTEGER;
    private static final int FIELDS = 7;
    private static final int DATE_FIELDS = 3;

    private TimeConstructors() {}

    static List<ScalarFunction> all() {
        List<TimeRule.Kind> replaced = new ArrayList<>(Collections.nCopies(FIELDS, INTEGER));
        replaced.addFirst(TimeRule.Kind.DATED);
        return List.of(
                integers(DATE_FIELDS)
                        .function(
                                "make_date",
                                "The date of a year, month and day.",
                                DataType.DATE,
                                site -> fromFields(site, arguments(site))),
                integers(FIELDS - DATE_FIELDS)
                        .function(
                                "make_time",
                                "The time of an hour, minute, second and microsecond.",
                                DataType.time(TimeUnit.MICROSECOND),
                                site -> new Counts(site)
                                        .add(
                                                new Counts(site)
                                                        .multiply(
                                                                secondOfDay(
                                                                        site, site.word(0), site.word(1), site.word(2)),
                                                                Resolution.perSecond(site.type())),
                                                fraction(site, site.word(3)))),
                integers(FIELDS)
                        .function(
                                "make_timestamp",
                                "The timestamp of those seven fields.",
                                DataType.timestamp(TimeUnit.MICROSECOND),
                                site -> fromFields(site, arguments(site))),
                new TimeRule("a date or timestamp, and seven integers", replaced, List.of(ZoneFunctions.AMBIGUOUS))
                        .function(
                                "replace_time_fields",
                                "The value with each of the seven fields that is not null.",
                                TimeConstructors::replacedType,
                                TimeConstructors::replace)
                        .ownNulls(),
                TimeRule.of("a date or timestamp, and a time", TimeRule.Kind.DATED, TimeRule.Kind.TIME)
                        .with(Option.choice("unit", TimeUnit.MICROSECOND))
                        .function(
                                "combine",
                                "The first's date at a time of day.",
                                call -> new DataType.Timestamp(
                                        call.options().choice("unit", TimeUnit.class),
                                        call.type(0) instanceof DataType.Timestamp time ? time.zone() : null),
                                TimeConstructors::combine));
    }

    private static TimeRule integers(int count) {
        return new TimeRule("integers", Collections.nCopies(count, INTEGER), List.of());
    }

    private static List<Op> arguments(Site site) {
        return IntStream.range(0, site.arity()).mapToObj(site::word).toList();
    }

    private static Op fromFields(Site site, List<Op> fields) {
        return fromFields(
                site,
                fields,
                fields.size() == FIELDS ? fraction(site, fields.getLast()) : fields.getLast(),
                Ambiguous.RAISE);
    }

    /// The result from its year, month and day and, for a timestamp, its hour, minute, second and `fraction`.
    private static Op fromFields(Site site, List<Op> fields, Op fraction, Ambiguous ambiguous) {
        Counts counts = new Counts(site);
        Op day = day(site, fields.get(0), fields.get(1), fields.get(2));
        if (site.type() instanceof DataType.Days) {
            return counts.in32Bits(day);
        }
        Op second = counts.add(
                counts.multiply(day, Calendars.SECONDS_PER_DAY),
                secondOfDay(site, fields.get(3), fields.get(4), fields.get(5)));
        return new WallTime(site, second, fraction).instant(ambiguous, Nonexistent.RAISE);
    }

    /// Fails where the calendar has no such day.
    static Op day(Site site, Op year, Op month, Op day) {
        site.failIf(site.graph().not(site.call(Calendars.class, "isDate", year, month, day)), "names no date");
        return site.call(Calendars.class, "day", year, month, day);
    }

    /// Fails where a clock never shows these.
    static Op secondOfDay(Site site, Op hour, Op minute, Op second) {
        Counts counts = new Counts(site);
        requireBelow(site, hour, 24);
        requireBelow(site, minute, 60);
        requireBelow(site, second, 60);
        return counts.add(counts.multiply(counts.add(counts.multiply(hour, 60), minute), 60), second);
    }

    private static void requireBelow(Site site, Op field, long end) {
        site.failIf(new Counts(site).outside(field, 0, end - 1), "names no time of day");
    }

    /// Microseconds as the result's ticks, rounded down.
    private static Op fraction(Site site, Op microseconds) {
        requireBelow(site, microseconds, TimeUnit.MICROSECOND.perSecond());
        return new Counts(site)
                .divide(
                        new Counts(site).multiply(microseconds, CalendarUnit.MICROSECOND.nanos()),
                        Resolution.nanos(site.type()));
    }

    private static DataType replacedType(TimeRule.Call call) {
        if (call.type(0) instanceof DataType.Days
                && !call.terms().subList(1 + DATE_FIELDS, 1 + FIELDS).stream().allMatch(Promotion::isNull)) {
            throw new InvalidQueryException("a date has no time of day to replace; cast it to a timestamp first");
        }
        return call.type(0);
    }

    private static Op replace(Site site) {
        site.validOnlyIf(site.value(0).valid());
        WallClock clock = WallClock.of(site, 0);
        Counts counts = clock.counts();
        List<Op> own = List.of(
                clock.calendar("year"),
                clock.calendar("month"),
                clock.calendar("dayOfMonth"),
                clock.hour(),
                clock.minuteOfHour(),
                clock.secondOfMinute(),
                counts.of(0));
        List<Op> fields = IntStream.range(0, FIELDS)
                .mapToObj(i -> counts.select(site.value(i + 1).valid(), site.word(i + 1), own.get(i)))
                .toList();
        Op fraction = counts.select(site.value(FIELDS).valid(), fraction(site, fields.getLast()), clock.fraction());
        return fromFields(site, fields, fraction, site.options().choice("ambiguous", Ambiguous.class));
    }

    private static Op combine(Site site) {
        WallClock time = WallClock.of(site, 1);
        Counts counts = time.counts();
        Op second = counts.join(WallClock.of(site, 0).day(), Calendars.SECONDS_PER_DAY, time.second());
        return new WallTime(site, second, counts.divide(time.nanoOfSecond(), Resolution.nanos(site.type())))
                .instant(Ambiguous.RAISE, Nonexistent.RAISE);
    }
}
