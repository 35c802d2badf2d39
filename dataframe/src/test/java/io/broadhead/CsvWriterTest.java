package io.broadhead;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.TimeUnit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvWriterTest {
    private static final CsvOptions DEFAULTS = CsvOptions.defaults();

    private static String text(DataFrame frame, CsvOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        frame.writeCsv(out, options);
        return out.toString(UTF_8);
    }

    @Test
    void valuesAreSpelledSoThatInferenceFindsTheirTypes() {
        DataFrame frame = DataFrame.of(
                Series.of("text", DataType.STRING, "", null, "say \"a,b\"\n"),
                Series.of("real", DataType.FLOAT64, 1.0, null, -0.0),
                Series.of("flag", DataType.BOOLEAN, true, null, false),
                Series.of("day", DataType.DATE, LocalDate.of(987, 6, 5), null, LocalDate.EPOCH),
                Series.of(
                        "at",
                        DataType.timestamp(TimeUnit.MICROSECOND, "UTC"),
                        Instant.ofEpochMilli(-1),
                        null,
                        Instant.EPOCH));
        assertThat(text(frame, DEFAULTS)).isEqualTo("""
                text,real,flag,day,at
                "",1.0,true,0987-06-05,1969-12-31T23:59:59.999Z
                ,,,,
                "say ""a,b""
                ",-0.0,false,1970-01-01,1970-01-01T00:00:00Z
                """);
        assertThat(DataFrame.parseCsv(text(frame, DEFAULTS))).isEqualTo(frame);
    }

    @Test
    void optionsShapeTheLines() {
        DataFrame frame = DataFrame.of(Series.ofDouble("a;b", 1.5), Series.ofString("c", "it's"));
        assertThat(text(
                        frame,
                        DEFAULTS.withSeparator(';')
                                .withDecimalMark(',')
                                .withCrlf(true)
                                .withByteOrderMark(true)))
                .isEqualTo("\uFEFF\"a;b\";c\r\n1,5;it's\r\n");
        assertThat(text(frame, DEFAULTS.withHeader(false).withDecimalMark(',').withQuote('\'')))
                .isEqualTo("'1,5','it''s'\n");
        assertThat(text(frame.head(0), DEFAULTS.withoutQuote())).isEqualTo("a;b,c\n");
    }

    @Test
    void typesThatAreNotInferredAreWrittenPlainly() {
        DataFrame frame = DataFrame.of(
                Series.of("e", DataType.enumOf(List.of("a", "b,c")), "b,c"),
                Series.of("d", DataType.decimal256(50, 2), new BigDecimal("-0.50")),
                Series.of("t", DataType.duration(TimeUnit.MILLISECOND), Duration.ofSeconds(2)));
        assertThat(text(frame, DEFAULTS)).isEqualTo("e,d,t\n\"b,c\",-0.50,2000\n");
    }

    @Test
    void formulasAreNeutralizedOnRequestAndNumbersAreNot() {
        DataFrame frame = DataFrame.of(
                Series.ofString("=n", "=1+1", "+1", "-1", "@a", "\tx", " =1", "a;=1", "a=1"),
                Series.ofLong("v", -1, 0, 0, 0, 0, 0, 0, 0));
        assertThat(text(frame, DEFAULTS)).startsWith("=n,v\n=1+1,-1\n");
        assertThat(text(frame, DEFAULTS.withNeutralizedFormulas(true)).lines())
                .containsExactly(
                        "\"'=n\",v",
                        "\"'=1+1\",-1",
                        "\"'+1\",0",
                        "\"'-1\",0",
                        "\"'@a\",0",
                        "\"'\tx\",0",
                        "\"' =1\",0",
                        "\"a;=1\",0",
                        "a=1,0");
    }

    @Test
    void manyBlocksKeepTheirOrderPackedOrNot(@TempDir Path folder) {
        DataFrame frame =
                DataFrame.of(Series.ofLong("n", LongStream.range(0, 100_000).toArray()));
        for (String name : List.of("t.csv", "t.csv.gz", "t.csv.zst")) {
            frame.write(folder.resolve(name));
            assertThat(DataFrame.read(folder.resolve(name))).isEqualTo(frame);
        }
    }

    @Test
    void whatCannotBeWrittenIsRefusedAndLeavesTheOldFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "old");
        DataFrame quoted = DataFrame.of(Series.ofString("t", "a\"b,c"));
        assertThatThrownBy(() -> quoted.writeCsv(file, DEFAULTS.withoutQuote()))
                .hasMessageContainingAll("\"t\"", "needs quotes");
        assertThatThrownBy(() -> quoted.writeCsv(file, DEFAULTS.withDoubleQuote(false)))
                .hasMessageContaining("holds a quote");
        assertThatThrownBy(() -> quoted.writeCsv(file, DEFAULTS.withCharset(StandardCharsets.UTF_16)))
                .hasMessageContaining("written in UTF-8");
        assertThatThrownBy(() -> DataFrame.of(Series.of("l", DataType.list(DataType.INT64), List.of(List.of(1L))))
                        .write(file))
                .hasMessageContainingAll("\"l\"", "CSV cannot hold");
        assertThat(folder.toFile().list()).containsExactly("t.csv");
        assertThat(file).hasContent("old");
    }

    @Test
    void specialBytesAreFoundAtEveryPlaceInAValue() {
        List<String> values = new ArrayList<>();
        StringBuilder expected = new StringBuilder("n,t\n");
        for (int length = 0; length < 42; length++) {
            for (int at = 0; at <= length; at++) {
                for (char letter : ",\"\n\r\té".toCharArray()) {
                    String value = "x".repeat(at) + letter + "y".repeat(length - at);
                    values.add(value);
                    expected.append("0,")
                            .append(letter == '\t' || letter == 'é' ? value : '"' + value.replace("\"", "\"\"") + '"')
                            .append('\n');
                }
            }
        }
        DataFrame frame = DataFrame.of(
                Series.ofLong("n", new long[values.size()]), Series.ofString("t", values.toArray(String[]::new)));
        assertThat(text(frame, DEFAULTS)).isEqualTo(expected.toString());
    }

    @Test
    void theWritersBuffersCountAgainstTheLimitAndShrinkToFitIt(@TempDir Path folder) {
        Path file = folder.resolve("t.csv");
        QueryOptions tight = QueryOptions.defaults().withThreads(2).withMemoryLimit(4 << 20);
        DataFrame many = DataFrame.of(Series.ofString(
                "t", Collections.nCopies(20_000, "x".repeat(500)).toArray(String[]::new)));
        many.lazy().sink(file, tight);
        assertThat(DataFrame.read(file)).isEqualTo(many);

        // Quoting takes two more copies of this value.
        DataFrame huge = DataFrame.of(Series.ofString("t", "\"".repeat(1 << 20)));
        assertThatThrownBy(() -> huge.lazy().sink(file, tight)).isInstanceOf(LimitException.class);
        assertThat(DataFrame.read(file)).isEqualTo(many);
    }

    @Test
    void floatsOfFewDigitsAreWrittenAsTheyWereTypedInAnyNumberOfColumns() {
        Random random = new Random(1);
        for (int width : new int[] {2, 32, 33, 100}) {
            String rows = Stream.generate(() -> Stream.generate(() -> typedFloat(random))
                            .limit(width)
                            .collect(Collectors.joining(",", "", "\n")))
                    .limit(100)
                    .collect(Collectors.joining());
            CsvOptions bare = DEFAULTS.withHeader(false);
            assertThat(text(DataFrame.parseCsv(rows, bare), bare)).isEqualTo(rows);
        }
        for (String edge : List.of("0.000001", "9e-7", "9999999.9", "10000000.0", "1000000.0", "99.9999999", "-0.0")) {
            assertThat(text(DataFrame.of(Series.ofDouble("x", 1, Double.parseDouble(edge), 2)), DEFAULTS))
                    .isEqualTo("x\n1.0\n" + edge + "\n2.0\n");
        }
    }

    private static String typedFloat(Random random) {
        int bound = Math.powExact(10, 1 + random.nextInt(8));
        BigDecimal value = BigDecimal.valueOf(random.nextInt(1 - bound, bound), 1 + random.nextInt(6))
                .stripTrailingZeros();
        return value.setScale(Math.max(1, value.scale())).toPlainString();
    }

    @Test
    void aFullDiskIsAnError() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        assertThatThrownBy(
                        () -> DataFrame.of(Series.ofLong("n", new long[50_000])).writeCsv(full))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("No space left");
    }
}
