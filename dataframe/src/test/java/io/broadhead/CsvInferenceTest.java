package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvInferenceTest {
    private static final CsvOptions DEFAULTS = CsvOptions.defaults();
    private static final DataType MICROS = DataType.timestamp(TimeUnit.MICROSECOND);

    private static byte[] lines(List<String> values) {
        return values.stream()
                .map(value -> "1;" + value + "\n")
                .collect(Collectors.joining("", "n;x\n", ""))
                .getBytes(UTF_8);
    }

    /// Reads a column from a sample of all its values and from one of only the first, forwards and backwards.
    private static void assertReads(CsvOptions options, String fields, DataType type, Object... expected) {
        List<String> values = List.of(fields.split("\\|", -1));
        for (CsvOptions sampled : List.of(options, options.withSampleRows(1))) {
            Series read = DataFrame.readCsv(lines(values), sampled).column("x");
            assertThat(read.dtype()).as(fields).isEqualTo(type);
            assertThat(read.toList()).as(fields).containsExactly(expected);
            assertThat(DataFrame.readCsv(lines(values.reversed()), sampled)
                            .column("x")
                            .toList()
                            .reversed())
                    .as(fields)
                    .containsExactly(expected);
        }
    }

    private static void assertReads(String fields, DataType type, Object... expected) {
        assertReads(DEFAULTS, fields, type, expected);
    }

    private static void assertText(String fields) {
        assertReads(fields, DataType.STRING, (Object[]) fields.split("\\|", -1));
    }

    private static void assertRefused(CsvOptions options, String fields, String... parts) {
        assertThatThrownBy(() -> DataFrame.readCsv(lines(List.of(fields.split("\\|", -1))), options))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll(parts)
                .hasMessageContaining("the column \"x\"");
    }

    @Test
    void numbersGetTheNarrowestTypeThatLosesNothing() {
        assertReads("1|-20|+3|\"4\"| 5 |0", DataType.INT64, 1L, -20L, 3L, 4L, 5L, 0L);
        assertReads("9223372036854775807|-9223372036854775808", DataType.INT64, Long.MAX_VALUE, Long.MIN_VALUE);
        assertReads("1|2.5|.5|5.|1e3|-1E-2", DataType.FLOAT64, 1.0, 2.5, 0.5, 5.0, 1000.0, -0.01);
        assertReads(
                "1|NaN|inf|-Infinity",
                DataType.FLOAT64,
                1.0,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY);
        assertReads("1|-0", DataType.FLOAT64, 1.0, -0.0);
        assertReads("0.5|9007199254740992|0.30000000000000004", DataType.FLOAT64, 0.5, 0x1p53, 0.1 + 0.2);
        assertReads(
                "1|9223372036854775808",
                DataType.decimal(38, 0),
                BigDecimal.ONE,
                new BigDecimal("9223372036854775808"));
        assertReads(
                "0.5|9007199254740993",
                DataType.decimal(38, 1),
                new BigDecimal("0.5"),
                new BigDecimal("9007199254740993.0"));
        assertReads(
                "1|12345678901234567.89",
                DataType.decimal(38, 2),
                new BigDecimal("1.00"),
                new BigDecimal("12345678901234567.89"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1|007",
                "1.5|00.5",
                "1|+4915112345678",
                "1|1e999",
                "1|1e-999",
                "1e3|9007199254740993",
                "1|1d",
                "1|0x1p3",
                "1|0x1F",
                "1|1_000",
                "1|-",
                "1|.",
                "1|1e",
                "1|--1",
                "1|1.2.3",
                "1|1 2",
                "1|1234567890123456789012345678901234567891",
                "2|true",
                "1|2024-01-01",
                "2024-01-01|2023-02-29",
                "2024-01-01|123456-01-02",
                "13/01/2024|01/13/2024",
                "01/02/24",
                "2024-01-01 10:00|2024-01-01 10:00Z",
                "10:00|24:00",
                "1:30",
                "1500-01-01 00:00:00|2024-01-01 00:00:00.000000001",
                "1,250|2,500",
                "NA|null",
                "NA|Namibia"
            })
    void whatOnlyTextHoldsStaysText(String fields) {
        assertText(fields);
    }

    @Test
    void plainNumbersOfEveryLengthAreReadAsTheJdkReadsThem() {
        Random random = new Random(1);
        List<String> whole = new ArrayList<>();
        List<String> fractions = new ArrayList<>();
        for (int i = 0; i < 4000; i++) {
            whole.add(Long.toString(random.nextLong() >> random.nextInt(64)));
            fractions.add(BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20))
                    .toPlainString());
        }
        assertThat(DataFrame.readCsv(lines(whole)).column("x").toList())
                .isEqualTo(whole.stream().map(Long::valueOf).toList());
        assertThat(DataFrame.readCsv(lines(fractions), DEFAULTS.withType("x", DataType.FLOAT64))
                        .column("x")
                        .toList())
                .isEqualTo(fractions.stream().map(Double::valueOf).toList());
        assertThat(DataFrame.readCsv(lines(fractions), DEFAULTS.withType("x", DataType.decimal(38, 19)))
                        .column("x")
                        .toList())
                .isEqualTo(fractions.stream()
                        .map(text -> new BigDecimal(text).setScale(19))
                        .toList());
    }

    @Test
    void shortNumbersAreReadAsTheJdkReadsThemAndNothingElseIs() {
        Random random = new Random(2);
        Pattern plain = Pattern.compile("-?(0|[1-9][0-9]*)?(\\.[0-9]*)?(?<=[0-9]|[0-9]\\.)");
        List<String> values = Stream.generate(() -> random.ints(1 + random.nextInt(11), 0, 24)
                        .mapToObj(letter -> "00123456789123456789..-/".substring(letter, letter + 1))
                        .collect(Collectors.joining()))
                .limit(1500)
                .toList();
        String names = IntStream.range(0, values.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(";"));
        DataFrame read = DataFrame.parseCsv(
                names + "\n" + "1.5;".repeat(values.size() - 1) + "1.5\n" + String.join(";", values),
                DEFAULTS.withSampleRows(1));
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            assertThat(read.column("c" + i).get(1))
                    .isEqualTo(plain.matcher(value).matches() ? Double.valueOf(value) : value);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1|01",
                "1|00",
                "1|1:",
                "1|1/",
                "1.5|01.5",
                "1.5|1.5.",
                "1.5|1/5",
                "1.5|00.12345678901234567",
                "2024-01-01|2024-13-01",
                "2024-01-01|2024-00-10",
                "2024-01-01|2024-04-31",
                "2024-01-01|2024-01-00",
                "2024-01-01|1900-02-29",
                "2024-01-01|2024-01-0:",
                "2024-01-01|2024:01:01",
                "2024-01-01 10:00:00|2024-01-01 24:00:00",
                "2024-01-01 10:00:00|2024-01-01_10:00:00"
            })
    void aValueThatIsNearlyUsualIsNotTakenForOne(String fields) {
        assertText(fields);
    }

    @Test
    void datesAndInstantsOfThreeCenturiesAreReadAsTheJdkWritesThem() {
        List<LocalDate> days = LocalDate.of(1899, 1, 1)
                .datesUntil(LocalDate.of(2157, 1, 1), Period.ofDays(3))
                .toList();
        assertThat(DataFrame.readCsv(
                                lines(days.stream().map(LocalDate::toString).toList()))
                        .column("x")
                        .toList())
                .isEqualTo(days);
        Random random = new Random(3);
        List<OffsetDateTime> times = days.stream()
                .map(day -> day.atStartOfDay()
                        .plusNanos(1000 * random.nextLong(86_400_000_000L))
                        .atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-4, 5))))
                .toList();
        assertThat(DataFrame.readCsv(lines(
                                times.stream().map(OffsetDateTime::toString).toList()))
                        .column("x")
                        .toList())
                .isEqualTo(times.stream().map(OffsetDateTime::toInstant).toList());
    }

    @Test
    void wordsForNullCountOnlyWhereTheColumnIsOtherwiseNotText() {
        assertReads("NA|1||N/A|null|\"\"| ", DataType.INT64, null, 1L, null, null, null, null, null);
        assertReads("NA|a||\"\"", DataType.STRING, "NA", "a", null, "");
        assertReads("|\"\"", DataType.STRING, null, "");
        assertReads("|", DataType.NULL, null, null);
        assertReads(DEFAULTS.withNullValues("-999"), "1|-999|", DataType.INT64, 1L, null, null);
        assertReads(DEFAULTS.withNullValues("-"), "1|NA", DataType.STRING, "1", "NA");
        assertReads(DEFAULTS.withStringsCanBeNull(true), "a|NA|\"\"|\"NA\"", DataType.STRING, "a", null, null, null);
        assertReads(DEFAULTS.withStringsCanBeNull(false), "a||NA", DataType.STRING, "a", "", "NA");
        assertReads(DEFAULTS.withQuotedStringsCanBeNull(false), "1|\"NA\"", DataType.STRING, "1", "NA");
    }

    @Test
    void booleansYieldToIntegers() {
        assertReads("1|0", DataType.INT64, 1L, 0L);
        assertReads("1|FALSE|True|", DataType.BOOLEAN, true, false, true, null);
        assertReads(DEFAULTS.withTrueValues("ja").withFalseValues("nein"), "ja|nein", DataType.BOOLEAN, true, false);
    }

    @Test
    void decimalCommasAndGroupsAreReadWhereTheyAreCertain() {
        assertReads("1|1,250|2,5", DataType.FLOAT64, 1.0, 1.25, 2.5);
        assertReads("1|2,500|1,000,250.5", DataType.FLOAT64, 1.0, 2500.0, 1_000_250.5);
        assertReads("1|2.500|-1.250,5", DataType.FLOAT64, 1.0, 2500.0, -1250.5);
        assertText("1.250,5|1,250.5");
        assertText("1|555 123 456");
        assertReads(DEFAULTS.withDecimalMark(','), "1,250", DataType.FLOAT64, 1.25);
        assertReads(DEFAULTS.withThousandsSeparator(','), "1,250|12|1,000,000", DataType.INT64, 1250L, 12L, 1_000_000L);
        assertReads(DEFAULTS.withThousandsSeparator('.'), "1.250|1.234,5", DataType.FLOAT64, 1250.0, 1234.5);
        assertReads(DEFAULTS.withThousandsSeparator('\u00A0'), "1\u00A0234,5", DataType.FLOAT64, 1234.5);
        assertReads(DEFAULTS.withThousandsSeparator(','), "1,25|1234,567", DataType.STRING, "1,25", "1234,567");
        assertThat(DataFrame.parseCsv("a;b\n1.250;2,5\n").row(0).getString("a")).isEqualTo("1.250");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31",
                "2024/01/31",
                "2024.1.31",
                "31/01/2024",
                "1/31/2024",
                "31.01.2024",
                "31-1-2024",
                "31 Jan 2024",
                "31-JAN-2024",
                "January 31, 2024"
            })
    void unambiguousDatesAreRead(String date) {
        LocalDate day = LocalDate.of(2024, 1, 31);
        assertReads(date, DataType.DATE, day);
        assertReads(
                date + "|" + date + " 9:05|" + date + " 12:30:01.25 AM|" + date + ", 1:00 pm",
                MICROS,
                day.atStartOfDay(),
                day.atTime(9, 5),
                day.atTime(0, 30, 1, 250_000_000),
                day.atTime(13, 0));
    }

    @Test
    void timesKeepTheirDigitsAndTheirInstants() {
        assertReads(
                "1969-12-31T23:59:59|1969-12-31T23:59:59.999999999",
                DataType.timestamp(TimeUnit.NANOSECOND),
                LocalDateTime.parse("1969-12-31T23:59:59"),
                LocalDateTime.parse("1969-12-31T23:59:59.999999999"));
        Instant noon = Instant.parse("2024-06-01T12:00:00Z");
        assertReads(
                "2024-06-01T12:00Z|2024-06-01 14:00:00+02:00|2024-06-01 07:00:00 -0500|2024-06-01 12:00:00 UTC",
                DataType.timestamp(TimeUnit.MICROSECOND, "UTC"),
                noon,
                noon,
                noon,
                noon);
        assertReads(
                "10:30|9:30:15.5",
                DataType.time(TimeUnit.MICROSECOND),
                LocalTime.of(10, 30),
                LocalTime.of(9, 30, 15, 500_000_000));
    }

    @Test
    void theWholeColumnSettlesWhetherTheDayComesFirst() {
        assertReads("01/02/2024|13/02/2024", DataType.DATE, LocalDate.of(2024, 2, 1), LocalDate.of(2024, 2, 13));
        assertReads(
                DEFAULTS.withType("x", DataType.DATE),
                "01/02/2024|02/13/2024",
                DataType.DATE,
                LocalDate.of(2024, 1, 2),
                LocalDate.of(2024, 2, 13));
        assertReads(DEFAULTS.withDayFirst(false), "01/02/2024", DataType.DATE, LocalDate.of(2024, 1, 2));
        assertRefused(DEFAULTS.withSampleRows(1), "03/03/2024|01/02/2024", "line 3", "\"01/02/2024\"", "withDayFirst");
        assertRefused(DEFAULTS.withDayFirst(true), "01/13/2024", "line 2", "no date with the day first");
    }

    @Test
    void aGivenTypeTakesWhatItHoldsAndNamesWhatItDoesNot() {
        assertReads(DEFAULTS.withType("x", DataType.UINT8), "007|255", DataType.UINT8, (short) 7, (short) 255);
        assertReads(DEFAULTS.withInference(false), "1|NA", DataType.STRING, "1", "NA");
        assertRefused(
                DEFAULTS.withType("x", DataType.INT8),
                "127|128",
                "line 3",
                "\"128\" does not fit the type i8",
                "withType");
        assertRefused(DEFAULTS.withType("x", DataType.UINT64), "-1", "\"-1\"");
        assertRefused(DEFAULTS.withType("x", DataType.decimal(4, 2)), "99.99|1.005", "\"1.005\"");
        assertRefused(DEFAULTS.withType("x", DataType.decimal(4, 2)), "100", "\"100\"");
        assertRefused(DEFAULTS.withType("x", DataType.DATE), "2024-01-01 10:00", "line 2");
        assertRefused(DEFAULTS.withType("x", DataType.timestamp(TimeUnit.SECOND)), "2024-01-01 10:00:00.5", "line 2");
        assertRefused(DEFAULTS.withType("x", MICROS), "2024-01-01 10:00Z", "has an offset");
        assertRefused(DEFAULTS.withType("x", DataType.BOOLEAN), "yes", "withTrueValues");
        assertThatThrownBy(() -> DEFAULTS.withType("x", DataType.list(DataType.INT8)))
                .hasMessageContaining("read it as text");
    }

    private static LazyFrame endingWith(String value) {
        return LazyFrame.scanCsv(
                ("n,x\n" + "1,2\n".repeat(3000) + "2," + value + "\n").getBytes(UTF_8), DEFAULTS.withChunkBytes(1000));
    }

    @Test
    void aLateValueWidensTheScanAndEveryFrameThatIsBuiltOnIt() {
        LazyFrame scan = endingWith("0.5");
        LazyFrame doubled = scan.select(col("x").mul(2));
        LazyFrame parsed = LazyFrame.fromJson(
                DataFrame.of(Series.ofLong("x", 1))
                        .lazy()
                        .select(col("x").max())
                        .toJson(),
                Map.of("source", doubled));
        assertThat(doubled.schema().dtype("x")).isEqualTo(DataType.INT64);

        assertThat(LazyFrame.concat(scan, scan)
                        .select(col("x").sum())
                        .collect()
                        .column("x")
                        .toList())
                .containsExactly(12_001.0);

        assertThat(List.of(scan, doubled, parsed))
                .allMatch(frame -> frame.schema().dtype("x").equals(DataType.FLOAT64));
        assertThat(parsed.collect().column("x").toList()).containsExactly(4.0);
        assertThat(LazyFrame.fromJson(doubled.toJson(), doubled.sources())).isEqualTo(doubled);
    }

    @Test
    void aQueryThatTheWiderTypeDoesNotSuitSaysWhichValueIsToBlame() {
        LazyFrame scan = endingWith("about 12");
        assertThatThrownBy(() -> scan.select(col("x").sum()).collect())
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContainingAll("sum", "the column \"x\"", "line 3002", "\"about 12\"");
        assertThat(scan.notes())
                .containsExactly("the bytes: the column \"x\" is text, since row 3000 holds \"about 12\"");
    }

    @Test
    void unusedColumnsAndDroppedRowsAreNeverConverted() {
        LazyFrame scan =
                LazyFrame.scanCsv("n,x\n1,5\n2,oops\n2,oops\n".getBytes(UTF_8), DEFAULTS.withType("x", DataType.INT32));
        assertThat(scan.select("n").collect().height()).isEqualTo(3);
        assertThat(scan.filter(col("n").eq(1)).collect().column("x").toList()).containsExactly(5);
        assertThatThrownBy(scan::collect).hasMessageContaining("oops");
    }

    @Test
    void queriesThatRaceToWidenOneScanAgree() {
        LazyFrame scan = endingWith("0.5");
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(_ -> scan.select(col("x").sum())
                                .collect()
                                .column("x")
                                .get(0)))
                .containsOnly(6000.5);
    }
}
