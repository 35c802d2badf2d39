package io.broadhead.expr.catalog;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.TimeTexts;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.math.BigInteger;
import java.util.List;

/// The casts that have a date, a timestamp, a time of day or a duration on either side.
final class TimeCasts {
    private static final long MILLIS_PER_DAY = 1000 * Calendars.SECONDS_PER_DAY;

    private TimeCasts() {}

    static boolean covers(DataType from, DataType to) {
        return TimeRule.Kind.COUNTED.takes(from) || TimeRule.Kind.COUNTED.takes(to);
    }

    static boolean exists(DataType from, DataType to) {
        return to instanceof DataType.Int
                || to instanceof DataType.Text
                || switch (from) {
                    case DataType.Int _ -> true;
                    case DataType.Text _, DataType.Timestamp _ -> TimeRule.Kind.POINT.takes(to);
                    case DataType.Days _ -> TimeRule.Kind.DATED.takes(to);
                    case DataType.TimeOfDay _, DataType.Elapsed _ ->
                        to instanceof DataType.TimeOfDay || to instanceof DataType.Elapsed;
                    default -> false;
                };
    }

    /// How many ticks make a day.
    static BigInteger stepsPerUnit(DataType type) {
        return TimeRule.Kind.COUNTED.takes(type) ? BigInteger.valueOf(Resolution.perDay(type)) : BigInteger.ONE;
    }

    static List<Op> convert(Site site) {
        DataType from = site.type(0);
        if (from instanceof DataType.Int) {
            return List.of(fromInteger(site));
        }
        if (site.type() instanceof DataType.Int to) {
            return List.of(toInteger(site, to));
        }
        if (site.type() instanceof DataType.Text) {
            return from instanceof DataType.Elapsed
                    ? site.write(TimeTexts.LONGEST_NUMBER, TimeTexts.class, "number", site.word(0), 1, 0)
                    : TimeWriter.write(site, format(from));
        }
        if (from instanceof DataType.Text) {
            return List.of(parse(site));
        }
        WallClock clock = WallClock.of(site, 0);
        if (site.type() instanceof DataType.Days) {
            return List.of(TimeFieldFunctions.date(clock));
        }
        boolean toTime = site.type() instanceof DataType.TimeOfDay;
        if (toTime && from instanceof DataType.Elapsed) {
            site.failIf(clock.counts().outside(clock.value(), 0, clock.perDay() - 1));
        }
        return List.of(inResultUnit(
                clock,
                toTime ? clock.tickOfDay() : clock.value(),
                truncates(site),
                Casts.allows(site, CastOptions.Loss.TIME_OVERFLOW)));
    }

    private static boolean truncates(Site site) {
        return Casts.allows(site, CastOptions.Loss.TIME_TRUNCATE);
    }

    private static Op fromInteger(Site site) {
        Exact count = Exact.of(site, 0);
        if (!Refined.core(site.declaredType()).equals(DataType.DATE64)) {
            site.failIf(count.exceeds(site.type()));
            return count.low();
        }
        Counts counts = new Counts(site);
        site.failIf(count.exceeds(DataType.INT64));
        site.failIf(truncates(site) ? Op.FALSE : counts.unequal(counts.rest(count.low(), MILLIS_PER_DAY), 0));
        return counts.in32Bits(counts.wholes(count.low(), MILLIS_PER_DAY));
    }

    private static Op toInteger(Site site, DataType.Int type) {
        boolean millis = Refined.core(site.declaredType(0)).equals(DataType.DATE64);
        Exact count = Exact.of(site, 0).times(BigInteger.valueOf(millis ? MILLIS_PER_DAY : 1));
        if (Casts.allows(site, CastOptions.Loss.INT_OVERFLOW)) {
            return site.call(Integers.class, "wrap", count.low(), type.bits(), type.signed());
        }
        site.failIf(count.exceeds(type));
        return count.low();
    }

    /// Arrow's layout, with all the digits of the unit.
    private static String format(DataType type) {
        int digits = Resolution.unit(type).digits();
        String time = digits == 0 ? "%T" : "%T%." + digits + "f";
        return switch (type) {
            case DataType.Timestamp(var _, String zone) ->
                "%F " + time + (zone == null ? "" : zone.equals("UTC") ? "Z" : "%z");
            case DataType.TimeOfDay _ -> time;
            default -> "%F";
        };
    }

    private static Op parse(Site site) {
        WrittenTime written = WrittenTime.iso(site);
        Counts counts = new Counts(site);
        if (TimeRule.Kind.ZONED.takes(site.type())) {
            site.failIf(
                    site.graph().not(written.hasOffset()),
                    "has no offset; str().toDatetime reads wall times in a zone");
            written = new WrittenTime(written.day(), written.secondOfDay(), written.nanos(), Op.TRUE, written.offset());
        }
        site.failIf(
                truncates(site)
                        ? Op.FALSE
                        : counts.unequal(counts.rest(written.nanos(), Resolution.nanos(site.type())), 0));
        return written.toValue(site, Ambiguous.RAISE);
    }

    /// A count of a clock's ticks in those of the result.
    static Op inResultUnit(WallClock clock, Op count, boolean truncates, boolean wraps) {
        Counts counts = clock.counts();
        long from = Resolution.nanos(clock.type());
        long to = Resolution.nanos(counts.site().type());
        if (from >= to) {
            return wraps ? counts.multiply(count, from / to) : counts.rescale(count, from, to);
        }
        Op result = clock.type() instanceof DataType.Elapsed
                ? counts.shorten(count, from, to)
                : counts.rescale(count, from, to);
        counts.site().failIf(truncates ? Op.FALSE : counts.unequal(counts.multiply(result, to / from), count));
        return result;
    }
}
