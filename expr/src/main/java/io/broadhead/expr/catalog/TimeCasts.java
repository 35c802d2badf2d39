package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/// The casts that have a date, a timestamp, a time of day or a duration on either side.
final class TimeCasts {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

    private TimeCasts() {}

    static boolean covers(DataType from, DataType to) {
        return isTemporal(from) || isTemporal(to);
    }

    private static boolean isTemporal(DataType type) {
        return isDated(type) || type instanceof DataType.TimeOfDay || type instanceof DataType.Elapsed;
    }

    static boolean exists(DataType from, DataType to) {
        if (isDated(from) && isDated(to)) {
            boolean crossesDays = from instanceof DataType.Days != to instanceof DataType.Days;
            return !crossesDays || (isUtc(from) && isUtc(to));
        }
        return from instanceof DataType.Int || to instanceof DataType.Int || from.getClass() == to.getClass();
    }

    private static boolean isDated(DataType type) {
        return type instanceof DataType.Days || type instanceof DataType.Timestamp;
    }

    private static boolean isUtc(DataType time) {
        return !(time instanceof DataType.Timestamp(var _, String zone))
                || zone == null
                || ZoneId.of(zone).normalized().equals(ZoneOffset.UTC);
    }

    /// How many steps make a day, for dates and timestamps, and a second, for times and durations.
    static BigInteger stepsPerUnit(DataType type) {
        return type instanceof DataType.Timestamp time
                ? BigInteger.valueOf(SECONDS_PER_DAY * time.unit().perSecond())
                : BigInteger.TEN.pow(fractionDigits(type));
    }

    static List<Op> convert(Site site) {
        Exact value = rescaled(site, site.type(0), site.type());
        site.failIf(value.exceeds(site.type()));
        return value.words(site.type());
    }

    private static Exact rescaled(Site site, DataType from, DataType to) {
        Exact value = Exact.of(site, 0);
        if (from instanceof DataType.Timestamp && to instanceof DataType.Days) {
            Op day = site.call(
                    Integers.class,
                    "floorDivide",
                    value.low(),
                    stepsPerUnit(from).longValue());
            return new Exact(site, day, null, value.estimate(), value.digits());
        }
        if (from instanceof DataType.Days && to instanceof DataType.Timestamp) {
            return value.times(stepsPerUnit(to));
        }
        if (from instanceof DataType.Int && Refined.core(site.declaredType()).equals(DataType.DATE64)) {
            Op day = site.call(Integers.class, "floorDivide", value.low(), MILLIS_PER_DAY);
            Exact days = new Exact(site, day, null, value.estimate(), value.digits());
            site.failIf(site.graph()
                    .not(days.times(BigInteger.valueOf(MILLIS_PER_DAY)).equal(value)));
            return days;
        }
        if (to instanceof DataType.Int && Refined.core(site.declaredType(0)).equals(DataType.DATE64)) {
            return value.times(BigInteger.valueOf(MILLIS_PER_DAY));
        }
        return isTemporal(from) && isTemporal(to) ? value.shift(fractionDigits(to) - fractionDigits(from)) : value;
    }

    private static int fractionDigits(DataType type) {
        return switch (type) {
            case DataType.Timestamp time -> time.unit().digits();
            case DataType.TimeOfDay(TimeUnit unit) -> unit.digits();
            case DataType.Elapsed(TimeUnit unit) -> unit.digits();
            default -> 0;
        };
    }
}
