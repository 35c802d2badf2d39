package io.broadhead.property;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.CsvOptions;
import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Pyarrow;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// CSV goes both ways between Broadhead and pyarrow, and gives the same table however it is cut.
@StatisticsReport(StatisticsReportMode.OFF)
class CsvTest {
    private static final CsvOptions DEFAULTS = CsvOptions.defaults();
    private static final List<String> PIECES = List.of(
            "a", "word", "NA", "1", ",", ";", "\t", "|", "\"", "'", "\n", "\r", "\r\n", " ", "é", "🏹", "x".repeat(70));

    /// An option as each side spells it.
    private record Choice(UnaryOperator<CsvOptions> ours, String kind, String theirs) {}

    private static final List<Choice> DIALECTS = List.of(
            new Choice(options -> options.withSeparator(';'), "parse", "\"delimiter\":\";\""),
            new Choice(options -> options.withQuote('\''), "parse", "\"quote_char\":\"'\""),
            new Choice(options -> options.withDecimalMark(','), "convert", "\"decimal_point\":\",\""),
            new Choice(options -> options.withCrlf(true).withByteOrderMark(true), "read", "\"use_threads\":false"));

    private static final List<Choice> READINGS = List.of(
            new Choice(options -> options.withSeparator(';'), "parse", "\"delimiter\":\";\""),
            new Choice(CsvOptions::withoutQuote, "parse", "\"quote_char\":false"),
            new Choice(options -> options.withDoubleQuote(false), "parse", "\"double_quote\":false"),
            new Choice(options -> options.withDecimalMark(','), "convert", "\"decimal_point\":\",\""),
            new Choice(options -> options.withSkipRows(1), "read", "\"skip_rows\":1"),
            new Choice(options -> options.withSkipRowsAfterHeader(1), "read", "\"skip_rows_after_names\":1"),
            new Choice(options -> options.withHeader(false), "read", "\"autogenerate_column_names\":true"),
            new Choice(
                    options -> options.withColumnNames("p", "q", "r"), "read", "\"column_names\":[\"p\",\"q\",\"r\"]"),
            new Choice(
                    options -> options.withColumns("c", "z", "a").withMissingColumns(true),
                    "convert",
                    "\"include_columns\":[\"c\",\"z\",\"a\"],\"include_missing_columns\":true"),
            new Choice(
                    options -> options.withNullValues("", "2", "x"), "convert", "\"null_values\":[\"\",\"2\",\"x\"]"),
            new Choice(
                    options -> options.withTrueValues("x").withFalseValues("y"),
                    "convert",
                    "\"true_values\":[\"x\"],\"false_values\":[\"y\"]"),
            new Choice(options -> options.withStringsCanBeNull(true), "convert", "\"strings_can_be_null\":true"),
            new Choice(
                    options -> options.withQuotedStringsCanBeNull(false),
                    "convert",
                    "\"quoted_strings_can_be_null\":false"));

    private static String json(List<Choice> choices, Choice... more) {
        return Stream.concat(choices.stream(), Stream.of(more))
                .collect(Collectors.groupingBy(
                        Choice::kind, Collectors.mapping(Choice::theirs, Collectors.joining(",", "{", "}"))))
                .entrySet()
                .stream()
                .map(kind -> "\"" + kind.getKey() + "\":" + kind.getValue())
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static CsvOptions applied(CsvOptions start, List<Choice> choices) {
        return choices.stream().reduce(start, (options, choice) -> choice.ours().apply(options), (_, later) -> later);
    }

    private static byte[] written(DataFrame frame, CsvOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        frame.writeCsv(out, options);
        return out.toByteArray();
    }

    private static String text(Dice dice) {
        return String.join("", dice.several(0, 4, () -> dice.pick(PIECES)));
    }

    /// Values within the years that pyarrow reads.
    private static DataFrame table(Dice dice) {
        Random random = dice.random();
        Supplier<Instant> instant = () -> Instant.ofEpochSecond(random.nextInt(), 1000L * random.nextInt(1_000_000));
        Map<DataType, Supplier<Object>> values = new LinkedHashMap<>();
        values.put(DataType.STRING, () -> text(dice));
        values.put(DataType.INT64, () -> random.nextLong() >> random.nextInt(64));
        values.put(DataType.UINT16, () -> random.nextInt(1 << 16));
        values.put(
                DataType.FLOAT64,
                () -> dice.oneIn(2)
                        ? random.nextInt(-9999, 9999) / 100.0
                        : Math.scalb(random.nextGaussian(), random.nextInt(-1080, 1030)));
        values.put(DataType.FLOAT32, () -> (float) random.nextGaussian());
        values.put(DataType.BOOLEAN, random::nextBoolean);
        values.put(DataType.decimal(25, 3), () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3));
        values.put(DataType.DATE, () -> LocalDate.ofEpochDay(random.nextInt(-700_000, 700_000)));
        values.put(
                DataType.time(TimeUnit.NANOSECOND), () -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L)));
        values.put(
                DataType.timestamp(TimeUnit.NANOSECOND), () -> LocalDateTime.ofInstant(instant.get(), ZoneOffset.UTC));
        values.put(DataType.timestamp(TimeUnit.MICROSECOND, "UTC"), instant::get);
        int rows = dice.between(0, 40);
        List<Series> columns = new ArrayList<>();
        values.forEach((type, value) -> columns.add(Series.of(
                "c" + columns.size() + text(dice) + "z",
                type,
                dice.several(rows, rows, () -> dice.oneIn(5) ? null : value.get()))));
        Collections.shuffle(columns, random);
        return DataFrame.of(columns.subList(0, dice.between(2, columns.size())));
    }

    @Property(tries = 150)
    void pyarrowReadsWhatIsWritten(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = table(dice);
        List<Choice> choices = DIALECTS.stream().filter(_ -> dice.oneIn(3)).toList();
        Choice nulls = new Choice(
                options -> options,
                "convert",
                "\"null_values\":[\"\"],\"strings_can_be_null\":true,\"quoted_strings_can_be_null\":false");

        assertThat(Pyarrow.readCsv(written(frame, applied(DEFAULTS, choices)), json(choices, nulls), frame.head(0)))
                .isEqualTo(frame);
    }

    @Property(tries = 150)
    void whatPyarrowWritesIsReadAtAnyChunkSize(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = table(dice);
        byte[] text = Pyarrow.writeCsv(
                frame,
                "{\"delimiter\":%s,\"quoting_style\":\"%s\"}"
                        .formatted(
                                Quoting.quote(dice.pick(List.of(",", ";", "\t", "|"))),
                                dice.pick(List.of("needed", "all_valid"))));

        assertThat(DataFrame.readCsv(text, DEFAULTS.withSchema(frame.schema()).withChunkBytes(dice.between(1, 300))))
                .isEqualTo(frame);
    }

    @Property(tries = 300)
    void eachOptionMeansWhatItDoesInPyarrow(@ForAll Random random) {
        Dice dice = new Dice(random);
        Choice choice = dice.pick(READINGS);
        String separator = choice.equals(READINGS.getFirst()) ? ";" : ",";
        boolean quotes = !choice.theirs().contains("quote_char");
        List<List<String>> kinds = List.of(
                List.of("1", "2", "-30", "\"4\"", "\"\"", "NA", ""),
                List.of("1.5", "2", "1e3", "null"),
                List.of("x", "y", ""),
                List.of("true", "0", "N/A"),
                List.of("w", "NA", "\"NA\"", "\"\"", "", "\"a\"\"b\"", "a\"b"),
                quotes ? List.of("\"1,5\"", "2") : List.of("\"w", "w"));
        List<List<String>> columns = dice.several(3, 3, () -> dice.pick(kinds));
        // Two rows of each column's first value keep it from holding only words for null, which pyarrow drops.
        List<String> lines = IntStream.range(0, 12)
                .mapToObj(row -> columns.stream()
                        .map(kind -> row < 2 || row > 9 ? kind.get(row % 2) : dice.pick(kind))
                        .collect(Collectors.joining(separator)))
                .toList();
        String header = choice.theirs().contains("skip_rows\"") ? "\"title\n" : "";
        byte[] text = (header + String.join(separator, "a", "b", "c") + "\n"
                        + String.join(dice.pick(List.of("\n", "\r\n")), lines))
                .getBytes(UTF_8);
        CsvOptions options = choice.ours()
                .apply(DEFAULTS.withStringsCanBeNull(false).withDecimalMark('.').withSampleRows(dice.between(1, 20)));

        assertThat(DataFrame.readCsv(text, options))
                .isEqualTo(Pyarrow.readCsv(text, json(List.of(choice)), DataFrame.of(List.of())));
    }

    @Property(tries = 300)
    void anyTableReadsBackWithItsSchema(
            @ForAll(supplier = Cases.Tables.class) Case table, @ForAll @IntRange(min = 40, max = 4000) int chunk) {
        DataFrame frame = Frames.of(table);
        assertThat(DataFrame.readCsv(
                        written(frame, DEFAULTS),
                        DEFAULTS.withSchema(frame.schema()).withChunkBytes(chunk)))
                .isEqualTo(frame);
    }

    @Property(tries = 300)
    void damagedTextGivesOneTableOrOneErrorAtEveryChunkSize(@ForAll Random random) {
        Dice dice = new Dice(random);
        byte[] text = written(table(dice), DEFAULTS);
        for (int changes = dice.between(1, 3); changes > 0; changes--) {
            text[random.nextInt(text.length)] =
                    dice.oneIn(4) ? (byte) random.nextInt() : dice.pick(PIECES).getBytes(UTF_8)[0];
        }
        CsvOptions options =
                DEFAULTS.withRaggedRows(dice.oneIn(2)).withTrim(dice.oneIn(3)).withInvalidTextAsBinary(true);

        assertThat(outcome(text, options.withChunkBytes(dice.between(1, 200)).withSampleRows(1)))
                .isEqualTo(outcome(text, options));
    }

    private static Object outcome(byte[] text, CsvOptions options) {
        try {
            return DataFrame.readCsv(text, options);
        } catch (FileException failure) {
            return failure.getMessage();
        }
    }
}
