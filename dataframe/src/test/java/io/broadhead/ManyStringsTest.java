package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// String functions on enough rows that text is loaded in pieces and shared with results, against the JDK.
class ManyStringsTest {
    private static final int ROWS = 40_000;

    private final Random random = new Random(1);
    private final List<@Nullable String> strings = IntStream.range(0, ROWS)
            .<@Nullable String>mapToObj(row -> row > 5000 && random.nextInt(10) == 0 ? null : draw())
            .toList();

    /// Its chunks end anywhere.
    private final DataFrame frame = DataFrame.concat(Stream.of(
                            strings.subList(0, 3001), strings.subList(3001, 3050), strings.subList(3050, ROWS))
                    .map(part -> DataFrame.of(Series.ofString("s", part.toArray(String[]::new))))
                    .toList())
            .withRowIndex("row");

    private String draw() {
        return "https://example.org/a/b/c".substring(0, random.nextInt(3) == 0 ? 0 : random.nextInt(26))
                + random.ints(random.nextInt(random.nextBoolean() ? 2 : 30), 0, 100)
                        .mapToObj(draw -> draw == 0
                                ? "é"
                                : List.of(" ", "a", "Z", "7", "\0").get(draw % 5))
                        .collect(Collectors.joining());
    }

    private void check(Expr expr, Function<String, Object> expected) {
        assertThat(frame.select(expr.alias("out")).column("out").toList())
                .as(expr.toString())
                .isEqualTo(strings.stream()
                        .map(string -> string == null ? null : expected.apply(string))
                        .toList());
    }

    @Test
    void partsAndCasesAreTheJdks() {
        check(col("s").str().stripChars(), String::strip);
        check(col("s").str().slice(3, 20), s -> s.substring(Math.min(3, s.length()), Math.min(23, s.length())));
        check(col("s").str().lenChars(), String::length);
        check(col("s").str().toUppercase(), s -> s.toUpperCase(Locale.ROOT));
        check(
                col("s").str().toLowercase().str().stripChars(),
                s -> s.toLowerCase(Locale.ROOT).strip());
        check(col("s").str().replaceAll("[^a-z]+", "-"), s -> s.replaceAll("[^a-z]+", "-"));
        check(col("s").str().replaceAll("[^a-z]", "<$0>"), s -> s.replaceAll("[^a-z]", "<$0>"));
    }

    @Test
    void aResultMayStartInOneArrayAndGoOnInAnother() {
        check(
                when(col("s").str().lenChars().lt(52))
                        .then(col("s"))
                        .otherwise(col("s").str().toUppercase()),
                s -> s.length() < 52 ? s : s.toUpperCase(Locale.ROOT));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 4, 5, 11, 12, 13, 16, 17, 25})
    void aLiteralOfAnyLengthIsComparedWithStoredStrings(int length) {
        String literal = "https://example.org/a/b/c".substring(0, length);
        for (String text : List.of(literal, literal + "\0", literal + "a")) {
            check(col("s").eq(text), text::equals);
            check(col("s").str().startsWith(text), s -> s.startsWith(text));
            assertThat(frame.filter(col("s").str().startsWith(text).and(col("s").ne(text)))
                            .column("s")
                            .toList())
                    .isEqualTo(strings.stream()
                            .filter(s -> s != null && s.startsWith(text) && !s.equals(text))
                            .toList());
        }
    }

    @Test
    void bytesAreCounted() {
        check(col("s").str().lenBytes(), s -> s.getBytes(StandardCharsets.UTF_8).length);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d/%m/%Y %H:%M:%S", "on %Y%m%d  at %H%M%S", "%Y-%j %H:%M:%S", "%Y-%m-%d %b %H:%M:%S"})
    void timesAreReadWithAllTheirDigitsAndWithout(String format) {
        List<LocalDateTime> times = random.longs(ROWS, -2_000_000_000L, 4_000_000_000L)
                .mapToObj(second -> LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC))
                .toList();
        String[] texts = times.stream()
                .map(time -> String.format(Locale.US, format.replace("%", "%1$t"), time))
                .toArray(String[]::new);
        assertThat(Series.ofString("t", texts).str().toDatetime(format).toList())
                .isEqualTo(times);

        Arrays.setAll(
                texts, row -> row % 700 == 9 ? texts[row].replace(":0", ":").replace(" ", "\t ") : texts[row]);
        assertThat(Series.ofString("t", texts).str().toDatetime(format).toList())
                .isEqualTo(times);
    }

    @Test
    @EnabledIfSystemProperty(named = "broadhead.depth", matches = "full")
    void aColumnHoldsMoreTextThanThirtyTwoBitsCanAddress() {
        int rows = 22_000;
        int width = 100_000;
        Series numbers = Series.intRange("n", 0, rows, 1);
        Series padded = numbers.cast(DataType.STRING).str().padStart(width, "-");

        assertThat(padded.str().lenBytes().sum().asLong()).isEqualTo((long) rows * width);
        assertThat(padded.str().tail(8).str().stripChars("-").cast(DataType.INT64))
                .isEqualTo(numbers);
        assertThat(padded.take(Series.ofInt("i", rows - 1, 0)).toList())
                .containsExactly("-".repeat(width - 5) + "21999", "-".repeat(width - 1) + "0");
        assertThat(padded.filter(numbers.ge(rows - 1)).str().endsWith("-21999").toList())
                .containsExactly(true);
    }
}
