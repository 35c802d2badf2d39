package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;

/// Draws temporal types, and values that crowd the changes of the clocks and the ends of months and years.
public final class Moments {
    /// Zones that change by half an hour, at midnight, or by a whole day, and offsets that are not whole hours.
    public static final List<String> ZONES = List.of(
            "Europe/Berlin",
            "America/New_York",
            "Australia/Lord_Howe",
            "Asia/Kathmandu",
            "America/St_Johns",
            "America/Havana",
            "America/Sao_Paulo",
            "Pacific/Apia",
            "-03:30",
            "UTC");

    private static final List<Integer> YEARS =
            List.of(1883, 1900, 1916, 1945, 1969, 1970, 1986, 2000, 2011, 2020, 2024, 2038, 2100, 2250);
    private static final List<Integer> NUDGES = List.of(0, 0, 1, 600, 1800, 3599, 3600, 5400, 86_400);

    private Moments() {}

    public static TimeUnit unit(Dice dice) {
        return dice.pick(List.of(TimeUnit.values()));
    }

    public static DataType zoned(Dice dice) {
        return DataType.timestamp(unit(dice), dice.pick(ZONES));
    }

    /// A date or a timestamp.
    public static DataType dated(Dice dice) {
        return dice.oneIn(2) ? zoned(dice) : Types.time(dice);
    }

    /// A date, time, timestamp, duration or interval.
    public static DataType any(Dice dice) {
        return switch (dice.between(1, 7)) {
            case 1 -> DataType.time(unit(dice));
            case 2, 3 -> DataType.duration(unit(dice));
            case 4 -> DataType.INTERVAL;
            default -> dated(dice);
        };
    }

    /// A boxed value of any type.
    public static Object value(DataType type, Dice dice) {
        if (!(type instanceof DataType.Days || type instanceof DataType.Timestamp) || dice.oneIn(6)) {
            return Values.of(type, dice.oneIn(2), dice).value();
        }
        if (!(type instanceof DataType.Timestamp(TimeUnit unit, String zone))) {
            return wall(dice).toLocalDate();
        }
        long tick = Math.powExact(10L, 9 - unit.digits());
        Instant instant = (zone == null ? wall(dice).toInstant(ZoneOffset.UTC) : nearChange(ZoneId.of(zone), dice))
                .plusNanos(dice.oneIn(2) ? 0 : dice.between(0, 999_999_999) / tick * tick);
        return zone == null ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
    }

    /// A whole second that is often near a change of some zone's clocks, or at the turn of a month.
    public static LocalDateTime wall(Dice dice) {
        ZoneId zone = ZoneId.of(dice.pick(ZONES.subList(0, 3)));
        return dice.oneIn(2)
                ? LocalDateTime.ofInstant(nearChange(zone, dice), zone).minusMinutes(dice.pick(List.of(0, 0, 30)))
                : LocalDateTime.of(dice.pick(YEARS) + dice.between(0, 6), dice.pick(List.of(1, 1, 1, 3, 7)), 1, 0, 0)
                        .plusDays(dice.between(-4, 7))
                        .plusSeconds(nudge(dice));
    }

    private static Instant nearChange(ZoneId zone, Dice dice) {
        Instant from = LocalDate.of(dice.pick(YEARS), dice.between(1, 12), 1)
                .atStartOfDay(zone)
                .toInstant();
        ZoneOffsetTransition change = zone.getRules().nextTransition(from);
        return (change == null || dice.oneIn(8) ? from : change.getInstant()).plusSeconds(nudge(dice));
    }

    private static long nudge(Dice dice) {
        return (dice.oneIn(2) ? 1L : -1L) * (dice.oneIn(4) ? dice.between(0, 90_000) : dice.pick(NUDGES));
    }
}
