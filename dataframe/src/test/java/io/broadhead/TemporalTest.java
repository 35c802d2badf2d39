package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.BusinessDays;
import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.Closed;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Nonexistent;
import io.broadhead.expr.RoundTemporalOptions;
import io.broadhead.expr.TemporalOps;
import io.broadhead.expr.TimeFields;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.WeekOptions;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TemporalTest {
    private static final String BERLIN = "Europe/Berlin";

    private static Series dates(String... texts) {
        return Series.of(
                "t", DataType.DATE, Stream.of(texts).map(LocalDate::parse).toList());
    }

    private static Series walls(TimeUnit unit, String... texts) {
        return Series.of(
                "t",
                DataType.timestamp(unit),
                Stream.of(texts).map(LocalDateTime::parse).toList());
    }

    private static Series zoned(String zone, String... texts) {
        return Series.of(
                "t",
                DataType.timestamp(TimeUnit.MICROSECOND, zone),
                Stream.of(texts)
                        .map(text -> OffsetDateTime.parse(text).toInstant())
                        .toList());
    }

    private static Series of(Series column, Expr expr) {
        return column.toFrame().select(expr.alias("t")).column("t");
    }

    @Test
    void fieldsHavePolarsMeaningsAndArrowsStayReachable() {
        TemporalOps<Series> time =
                walls(TimeUnit.NANOSECOND, "2021-01-03T04:05:06.007008009").dt();

        assertThat(Stream.of(
                                time.week(),
                                time.isoYear(),
                                time.weekday(),
                                time.millisecond(),
                                time.microsecond(),
                                time.nanosecond(),
                                time.microsecondOfMillisecond(),
                                time.nanosecondOfMicrosecond(),
                                time.century())
                        .map(field -> field.get(0)))
                .containsExactly(53, 2020, 7, 7, 7_008, 7_008_009, 8, 9, 21);
        assertThat(Stream.of(
                                time.dayOfWeek(),
                                time.dayOfWeek(DayOfWeek.SUNDAY, false),
                                time.usWeek(),
                                time.week(WeekOptions.defaults().withCountFromZero(true)),
                                time.epoch(),
                                time.timestamp(TimeUnit.SECOND))
                        .map(field -> field.get(0)))
                .containsExactly(6L, 1L, 1L, 0L, 1_609_646_706_007_008L, 1_609_646_706L);
        assertThat((Double) time.second(true).get(0)).isCloseTo(6.007008009, within(1e-15));
        assertThat(time.isoCalendar().get(0))
                .isEqualTo(Map.of("iso_year", 2020L, "iso_week", 53L, "iso_day_of_week", 7L));
    }

    @Test
    void timesBefore1970RoundDownAndDurationsTowardZero() {
        Series before = walls(TimeUnit.MILLISECOND, "1969-12-31T23:59:58.5");
        Series length = Series.of("d", DataType.duration(TimeUnit.MILLISECOND), Duration.ofMillis(-1500));

        assertThat(before.dt().castTimeUnit(TimeUnit.SECOND)).isEqualTo(walls(TimeUnit.SECOND, "1969-12-31T23:59:58"));
        assertThat(before.dt().epoch(CalendarUnit.DAY).get(0)).isEqualTo(-1L);
        assertThat(length.dt().totalSeconds().get(0)).isEqualTo(-1L);
        assertThat(length.dt().total(CalendarUnit.SECOND, true).get(0)).isEqualTo(-1.5);
    }

    @Test
    void theCeilingInARepeatedHourIsTheNextBoundaryThatTheClocksShow() {
        Series firstPass = zoned(BERLIN, "2023-10-29T02:50+02:00");

        assertThat(firstPass.dt().ceilTemporal(RoundTemporalOptions.of(15, CalendarUnit.MINUTE)))
                .isEqualTo(zoned(BERLIN, "2023-10-29T02:00+01:00"));
        assertThat(firstPass.dt().round("1h")).isEqualTo(zoned(BERLIN, "2023-10-29T02:00+01:00"));
    }

    @Test
    void aDayWithNoMidnightStartsWhenTheClocksJump() {
        String zone = "America/Sao_Paulo";

        assertThat(zoned(zone, "2018-11-04T12:00-02:00").dt().truncate("1d"))
                .isEqualTo(zoned(zone, "2018-11-04T01:00-02:00"));
    }

    @Test
    void roundingAvoidsPyarrowsFaults() {
        RoundTemporalOptions months = RoundTemporalOptions.of(1, CalendarUnit.MONTH);
        RoundTemporalOptions fortnights =
                RoundTemporalOptions.of(2, CalendarUnit.WEEK).withCalendarBasedOrigin(true);

        assertThat(dates("2024-01-01").dt().ceilTemporal(months)).isEqualTo(dates("2024-01-01"));
        assertThat(dates("2024-01-01").dt().ceilTemporal(months.withCeilIsStrictlyGreater(true)))
                .isEqualTo(dates("2024-02-01"));
        assertThat(dates("2024-01-12").dt().floorTemporal(fortnights)).isEqualTo(dates("2024-01-01"));
    }

    @Test
    void aLiteralDurationKeepsTheColumnsTypeWhereThatLosesNothing() {
        Series seconds = walls(TimeUnit.SECOND, "2024-02-28T23:30");

        assertThat(seconds.add(Duration.ofHours(1))).isEqualTo(walls(TimeUnit.SECOND, "2024-02-29T00:30"));
        assertThat(seconds.sub(Duration.ofMillis(1))).isEqualTo(walls(TimeUnit.MICROSECOND, "2024-02-28T23:29:59.999"));
        assertThat(dates("2024-01-31").add(Duration.ofDays(1))).isEqualTo(dates("2024-02-01"));
        assertThat(dates("2024-01-31").add(Period.ofMonths(1))).isEqualTo(dates("2024-02-29"));
        assertThatThrownBy(() -> dates("2024-01-31").add(Duration.ofHours(5)))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("2024-01-31, PT5H", "cast the date to a timestamp", "row 0");
    }

    @Test
    void subtractionIsElapsedTimeAndBetweenIsTheWallClocks() {
        Series start = zoned(BERLIN, "2024-03-30T12:00+01:00", "2024-03-29T12:00+01:00");
        Series end = start.dt().offsetBy("1d");

        assertThat(end.sub(start).toList()).containsExactly(Duration.ofHours(23), Duration.ofHours(24));
        assertThat(end.sub(start).mul(1.5).div(Duration.ofHours(1)).toList()).containsExactly(34.5, 36.0);
        assertThat(end.sub(start).mean().value()).isEqualTo(Duration.ofMinutes(23 * 60 + 30));
        assertThat(start.dt().hoursBetween(end).toList()).containsExactly(24L, 24L);
        assertThat(start.diff().get(1)).isEqualTo(Duration.ofDays(-1));
    }

    @Test
    void aRepeatedOrSkippedWallTimeRaisesUnlessAChoiceIsMade() {
        Series walls = walls(TimeUnit.MICROSECOND, "2023-10-29T02:30", "2123-03-28T02:30");

        assertThatThrownBy(() -> walls.dt().replaceTimeZone(BERLIN))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("2023-10-29T02:30", "Europe/Berlin show that time twice", "row 0");
        assertThatThrownBy(() -> walls.dt().replaceTimeZone(BERLIN, Ambiguous.NULL, Nonexistent.RAISE))
                .hasMessageContainingAll("2123-03-28T02:30", "skip that time", "row 1");
        assertThat(walls.dt().assumeTimezone(BERLIN, Ambiguous.LATEST, Nonexistent.LATEST))
                .isEqualTo(zoned(BERLIN, "2023-10-29T02:30+01:00", "2123-03-28T03:00+02:00"));
        assertThat(zoned(BERLIN, "2024-07-01T12:00+02:00").dt().replaceTimeZone("Asia/Kolkata"))
                .isEqualTo(zoned("Asia/Kolkata", "2024-07-01T12:00+05:30"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Europe/Berlin    | 2024-01-15T12:00Z | %Z %z                | CET +0100
            Europe/Berlin    | 2124-07-15T12:00Z | %Z %:z               | CEST +02:00
            Europe/Berlin    | 1880-01-01T00:00Z | %Z %::z              | +005328 +00:53:28
            Asia/Kathmandu   | 2024-01-15T12:00Z | %Z %R                | +0545 17:45
            Asia/Dubai       | 2024-01-15T12:00Z | %Z %:::z             | +04 +04
            UTC              | 2024-01-15T12:00:00.25Z | %Z %f %%f %q %v | UTC 250000000 %f 1 15-Jan-2024
            UTC              | 2024-01-15T12:00Z | ''                   | ''
            -03:30           | 2024-01-15T12:00:00.25Z | %+ %Z          | 2024-01-15T08:30:00.250-03:30 -0330
            """)
    void strftimeWritesZones(String zone, String instant, String format, String expected) {
        assertThat(zoned(zone, instant).dt().strftime(format).get(0)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %Y%m%d%H%M%S       | 20240229235958            | 2024-02-29T23:59:58
            %a, %e %b %Y %l%P  | THU,  1 february 2024 12am | 2024-02-01T00:00
            %G-W%V-%u          | 2020-W53-7                | 2021-01-03T00:00
            %Y %U %a           | 2021 01 Sun               | 2021-01-03T00:00
            %Y %W %w           | 2021 00 0                 | 2021-01-03T00:00
            %C%y %j            | 1968 366                  | 1968-12-31T00:00
            %y %T%.f           | 68 01:02:03.1234567       | 2068-01-01T01:02:03.123456
            %s%.3f             | -2.500                    | 1969-12-31T23:59:58.5
            %F                 | -0044-03-15               | -0044-03-15T00:00
            %F                 | 2023-02-29                |
            %F                 | 2023-02-28 x              |
            %Y %j              | 2023 366                  |
            %a %F              | Mon 2024-02-01            |
            %G-W%V             | 2021-W53                  |
            %I%p               | 13pm                      |
            %T                 | 23:59:60                  |
            """)
    void strptimeReadsAFormatOrGivesNull(String format, String text, @Nullable LocalDateTime expected) {
        assertThat(Series.ofString("t", text).str().toDatetime(format, false).get(0))
                .isEqualTo(expected);
    }

    @Test
    void textWithNoFormatIsIso8601() {
        Series mixed = Series.ofString("t", "2024-07-01 12:00", "2024-07-01T12:00:00Z", "2023-10-29T02:30+01");

        assertThat(mixed.str().toDatetime("", TimeUnit.MICROSECOND, BERLIN))
                .isEqualTo(zoned(BERLIN, "2024-07-01T12:00+02:00", "2024-07-01T12:00Z", "2023-10-29T02:30+01:00"));
        assertThatThrownBy(() -> mixed.str().toDatetime())
                .hasMessageContainingAll("\"2024-07-01T12:00:00Z\"", "needs a type with a zone", "row 1");
        assertThatThrownBy(() -> mixed.cast(DataType.timestamp(TimeUnit.SECOND, BERLIN)))
                .hasMessageContainingAll("has no offset", "row 0");
        assertThatThrownBy(() -> mixed.str().toDate("%d/%m/%Y"))
                .hasMessageContaining("does not match the format \"%d/%m/%Y\"");
        assertThat(Series.ofString("t", "6:30 PM").str().strptime(DataType.time(TimeUnit.SECOND), "%I:%M %p"))
                .isEqualTo(Series.of("t", DataType.time(TimeUnit.SECOND), LocalTime.of(18, 30)));
    }

    static Stream<Arguments> mistakes() {
        TemporalOps<Expr> time = col("t").dt();
        return Stream.of(
                Arguments.of(time.strftime("%Y-%Q"), "no known directive at position 3"),
                Arguments.of(time.strftime("100%"), "write %% for a percent sign"),
                Arguments.of(time.strftime("%Z").str().toDatetime("%Z"), "%Z cannot be read"),
                Arguments.of(time.assumeTimezone("Europe/Bonn"), "no time zone \"Europe/Bonn\""),
                Arguments.of(time.isDst(), "is_dst takes a timestamp with a zone, not ((timestamp s))"),
                Arguments.of(time.round("1500ms"), "finer than (timestamp s) can hold"),
                Arguments.of(
                        time.castTimeUnit(TimeUnit.NANOSECOND).dt().truncate("300y"), "too long for (timestamp ns)"),
                Arguments.of(time.daysBetween(Instant.EPOCH), "are not on one clock"),
                Arguments.of(time.isBusinessDay(BusinessDays.defaults().withWeek()), "with at least one 1"),
                Arguments.of(
                        col("t").add(col("t")), "takes numbers or temporal values, not ((timestamp s), (timestamp s))"),
                Arguments.of(Exprs.datetimeRanges("t", "t", "-1d"), "interval must be positive"));
    }

    @ParameterizedTest
    @MethodSource
    void mistakes(Expr expr, String message) {
        assertThatThrownBy(() ->
                        walls(TimeUnit.SECOND).toFrame().lazy().select(expr).schema())
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining(message);
    }

    @Test
    void constructorsTakeColumnsByName() {
        Series numbers = Series.ofInt("n", 2, 12);

        assertThat(of(numbers, Exprs.date(2024, "n", 29))).isEqualTo(dates("2024-02-29", "2024-12-29"));
        assertThat(of(
                        numbers,
                        Exprs.date(2024, 1, 31)
                                .add(Exprs.interval("n", 0, 0))
                                .add(Exprs.duration("n", CalendarUnit.DAY))))
                .isEqualTo(dates("2024-04-02", "2025-02-12"));
        assertThat(of(numbers, Exprs.fromEpoch("n"))).isEqualTo(of(numbers, Exprs.datetime(1970, 1, 1, 0, 0, "n")));
        assertThat(of(
                        numbers,
                        Exprs.date(2024, 1, "n")
                                .dt()
                                .combine(Exprs.time("n", 30, 0))
                                .dt()
                                .replace(TimeFields.defaults().withYear(1999).withMicrosecond(col("n")))))
                .isEqualTo(walls(TimeUnit.MICROSECOND, "1999-01-02T02:30:00.000002", "1999-01-12T12:30:00.000012"));
        assertThatThrownBy(() -> of(numbers, Exprs.date(2023, "n", 29)))
                .hasMessageContaining("make_date(2023, 2, 29) names no date");
    }

    @Test
    void businessDaysSkipWeekendsAndHolidays() {
        BusinessDays christmas =
                BusinessDays.defaults().withHolidays(List.of(LocalDate.of(2024, 12, 25), LocalDate.of(2024, 12, 26)));
        Series days = dates("2024-12-24", "2024-12-21");

        assertThat(days.dt().addBusinessDays(1, christmas, BusinessDays.Roll.FORWARD))
                .isEqualTo(dates("2024-12-27", "2024-12-24"));
        assertThat(of(days, Exprs.businessDayCount("t", LocalDate.of(2024, 12, 30), christmas))
                        .toList())
                .containsExactly(2, 3);
        assertThatThrownBy(() -> days.dt().addBusinessDays(1))
                .hasMessageContainingAll("2024-12-21", "does not start on a business day");
    }

    @Test
    void aRangeOfMonthsReturnsToItsFirstDay() {
        assertThat(of(dates("2024-01-31"), Exprs.dateRanges("t", LocalDate.of(2024, 4, 30), "1mo", Closed.LEFT))
                        .get(0))
                .isEqualTo(dates("2024-01-31", "2024-02-29", "2024-03-31").toList());
    }

    @Test
    void aRangeOfSingleValuesIsAColumnWhateverTheFramesHeight() {
        Series days = dates("2024-01-03", "2024-01-01");
        Series noon = zoned(BERLIN, "2024-03-30T12:00+01:00");

        assertThat(of(days, Exprs.dateRange(col("t").min(), col("t").max(), "1d")))
                .isEqualTo(dates("2024-01-01", "2024-01-02", "2024-01-03"));
        assertThat(of(days, Exprs.dateRange(col("t").max(), col("t").min(), "1d")))
                .isEqualTo(dates());
        assertThat(of(
                        noon,
                        Exprs.datetimeRange(
                                col("t").min(), col("t").max().add(Duration.ofDays(1)), "1d", Closed.RIGHT)))
                .isEqualTo(zoned(BERLIN, "2024-03-31T12:00+02:00"));
        for (DataFrame frame : List.of(days.toFrame(), dates().toFrame(), DataFrame.of())) {
            assertThat(frame.select(Exprs.timeRange(LocalTime.of(22, 0), LocalTime.MAX, "1h")
                                    .alias("t"))
                            .column("t")
                            .toList())
                    .containsExactly(LocalTime.of(22, 0), LocalTime.of(23, 0));
        }
    }

    @Test
    void aHugeRangeIsRefusedBeforeItIsMade() {
        LazyFrame start =
                walls(TimeUnit.NANOSECOND, "2024-01-01T00:00").toFrame().lazy();
        Expr end = col("t").dt().offsetBy("1d");

        assertThatThrownBy(() ->
                        start.select(Exprs.datetimeRanges("t", end, "1ns")).collect())
                .hasMessageContaining("take a longer interval");
        assertThatThrownBy(() -> start.select(Exprs.datetimeRanges("t", end, "100us"))
                        .collect(QueryOptions.defaults().withMemoryLimit(1L << 26)))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void upsamplingFillsEachGroupsGapsAndNullIsAGroup() {
        DataFrame sales = DataFrame.of(
                Series.ofString("group", "a", null, "a", null),
                dates("2024-01-03", "2024-01-01", "2024-01-01", "2024-01-02"),
                Series.ofInt("x", 1, 2, 3, 4));

        assertThat(sales.upsample("t", "1d", "group"))
                .isEqualTo(DataFrame.of(
                        Series.ofString("group", "a", "a", "a", null, null),
                        dates("2024-01-01", "2024-01-02", "2024-01-03", "2024-01-01", "2024-01-02"),
                        Series.of("x", DataType.INT32, 3, null, 1, 2, 4)));
        assertThat(sales.lazy().upsample("t", "2d").collect().column("x").toList())
                .containsExactly(2, 3, 1);
        assertThat(sales.head(0).upsample("t", "1d")).isEqualTo(sales.head(0));
    }
}
