package io.broadhead.expr.time;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;

/// The ticks of dates, times, timestamps and durations, which are what their values count.
public final class Resolution {
    public static final long NANOS_PER_SECOND = 1_000_000_000;

    private Resolution() {}

    /// The unit of a time, timestamp or duration. That of a date is the second, in which it is exact.
    public static TimeUnit unit(DataType type) {
        return switch (type.decoded()) {
            case DataType.Timestamp time -> time.unit();
            case DataType.TimeOfDay time -> time.unit();
            case DataType.Elapsed time -> time.unit();
            default -> TimeUnit.SECOND;
        };
    }

    /// A time, timestamp or duration type in another unit.
    public static DataType withUnit(DataType type, TimeUnit unit) {
        return switch (type.decoded()) {
            case DataType.Timestamp time -> new DataType.Timestamp(unit, time.zone());
            case DataType.TimeOfDay _ -> DataType.time(unit);
            default -> DataType.duration(unit);
        };
    }

    public static TimeUnit finer(DataType a, DataType b) {
        return unit(a).digits() > unit(b).digits() ? unit(a) : unit(b);
    }

    public static long perSecond(DataType type) {
        return unit(type).perSecond();
    }

    /// The length of a tick.
    public static long nanos(DataType type) {
        return type.decoded() instanceof DataType.Days ? CalendarUnit.DAY.nanos() : NANOS_PER_SECOND / perSecond(type);
    }

    public static long perDay(DataType type) {
        return CalendarUnit.DAY.nanos() / nanos(type);
    }
}
