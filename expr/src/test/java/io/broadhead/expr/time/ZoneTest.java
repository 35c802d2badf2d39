package io.broadhead.expr.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Almanac;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.body.Zones;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The calendar's arithmetic and the zones' tables against java.time.
class ZoneTest {
    private static final long STEP = 97 * 86_400 + 1234;

    @Test
    void everyDayOfACycleHasItsFields() {
        for (long day = -Calendars.DAYS_PER_ERA / 2; day <= Calendars.DAYS_PER_ERA / 2; day++) {
            LocalDate date = LocalDate.ofEpochDay(day);
            long entry = AlmanacTable.entry(day);
            long isoYear = Almanac.year(AlmanacTable.entry(Weeks.decidingDay(day, Weeks.MONDAY, Weeks.MAJORITY)));
            long[] found = {
                Almanac.year(entry),
                Almanac.quarter(entry),
                Almanac.month(entry),
                Almanac.dayOfMonth(entry),
                Almanac.weekday(entry),
                Almanac.isoWeek(entry),
                Almanac.daysInMonth(entry),
                isoYear,
                Weeks.number(day, isoYear, Weeks.MONDAY, Weeks.MAJORITY),
                Calendars.day(date.getYear(), date.getMonthValue(), date.getDayOfMonth()),
                Almanac.addMonths(entry, -13)
            };
            long[] expected = {
                date.getYear(),
                date.get(IsoFields.QUARTER_OF_YEAR),
                date.getMonthValue(),
                date.getDayOfMonth(),
                date.getDayOfWeek().getValue(),
                date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                date.lengthOfMonth(),
                date.get(IsoFields.WEEK_BASED_YEAR),
                date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                day,
                date.minusMonths(13).toEpochDay()
            };
            if (!Arrays.equals(found, expected)) {
                fail("%s has the fields %s", date, Arrays.toString(found));
            }
        }
    }

    @Test
    void everyZoneAgreesAroundEachChangeOfItsClocks() {
        for (String name : ZoneId.getAvailableZoneIds()) {
            ZoneRules rules = ZoneId.of(name).getRules();
            byte[] table = Zone.of(DataType.timestamp(TimeUnit.SECOND, name)).offsets();
            Stream<ZoneOffsetTransition> late = IntStream.of(2038, 2099, 2100, 2499, 2500, 2501, 123_456)
                    .boxed()
                    .flatMap(year -> rules.getTransitionRules().stream().map(rule -> rule.createTransition(year)));
            Stream.concat(rules.getTransitions().stream(), late).forEach(change -> {
                long before = change.getOffsetBefore().getTotalSeconds();
                long after = change.getOffsetAfter().getTotalSeconds();
                for (long second = change.toEpochSecond() - 1; second <= change.toEpochSecond(); second++) {
                    if (Zones.value(table, Zones.period(table, second))
                                    != rules.getOffset(Instant.ofEpochSecond(second))
                                            .getTotalSeconds()
                            || !resolvesLikeJava(table, name, second + before)
                            || !resolvesLikeJava(table, name, second + after)) {
                        fail("%s differs at %s", name, change);
                    }
                }
            });
        }
    }

    private static boolean resolvesLikeJava(byte[] table, String zone, long wall) {
        return wall - Zones.wallOffset(table, wall, Long.MAX_VALUE)
                == LocalDateTime.ofEpochSecond(wall, 0, ZoneOffset.UTC)
                        .atZone(ZoneId.of(zone))
                        .toEpochSecond();
    }

    /// In these zones, daylight saving has begun or ended without a change of the clocks.
    @ParameterizedTest
    @ValueSource(strings = {"Europe/London", "America/Argentina/Buenos_Aires", "Europe/Moscow", "Europe/Istanbul"})
    void daylightSavingFollowsTheStandardOffset(String name) {
        byte[] table = Zone.of(DataType.timestamp(TimeUnit.SECOND, name)).savings();
        for (long second = Zones.START; second < Zones.END; second += STEP) {
            assertThat(Zones.value(table, Zones.period(table, second)))
                    .isEqualTo(ZoneId.of(name)
                            .getRules()
                            .getDaylightSavings(Instant.ofEpochSecond(second))
                            .toSeconds());
        }
    }
}
