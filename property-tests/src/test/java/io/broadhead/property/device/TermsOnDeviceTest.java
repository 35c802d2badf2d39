package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.*;
import static io.broadhead.property.device.Loads.series;
import static org.assertj.core.api.Assertions.*;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What the catalog's parity does not reach: rooms, failures, long stages, and the programs for many rows.
class TermsOnDeviceTest {
    private static final Expr TEXT = col("text");
    private static final Expr NUMBER = col("number");

    private static Expr parse(String text) {
        return Expr.parse(text.replaceAll("\\$(\\w+)", "(col \"$1\")"));
    }

    private static Expr[] outputs(String... texts) {
        return IntStream.range(0, texts.length)
                .mapToObj(i -> parse(texts[i]).alias(i + texts[i]))
                .toArray(Expr[]::new);
    }

    /// Strings of every length around a view's, some of which grow in upper case.
    private static LazyFrame texts(int rows) {
        return DataFrame.of(
                        series("text", DataType.STRING, rows, row -> row % 7 == 3 ? null : "aßŉ".repeat(row % 5) + row),
                        series("number", DataType.INT64, rows, row -> row % 11 == 5 ? null : row * 7919L % 100 - 20))
                .lazy();
    }

    private static LazyFrame writing(LazyFrame rows) {
        return rows.filter(parse("(ne $number (int 3))"))
                .filter(parse("(not (ends_with (utf8_lower (str_to_uppercase $text)) \"7\"))"))
                .filter(parse("(lt (mul (cast $number (decimal256 40 2)) $number) (int 5000))"))
                .select(outputs(
                        "$text",
                        "(str_to_uppercase $text)",
                        "(binary_repeat (binary_repeat (binary_repeat (utf8_upper $text) (int 3)) (int 3)) (int 2))",
                        "(if_else (gt $number (int 0)) (binary_repeat $text $number) $text)",
                        "(coalesce (utf8_lower $text) (str \"a literal past twelve bytes\"))",
                        "(cast (ascii_upper (cast $number str)) i64)",
                        "(cast (true_divide $number (int 7)) (decimal 38 20))",
                        "(cast (true_divide $number (int 7)) str)",
                        "(floor_divide (cast $number (decimal256 60 30)) (int 7))",
                        "(add $number (int 1))"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32, 33, 256, 257, 2500})
    void writersFollowOneAnotherInConditionsAndResults(int rows) {
        Parity.agree(writing(texts(rows)));
    }

    /// The rooms of all rows would take 12 MB at once.
    @Test
    void textIsMadeInPiecesThatFitTheMemoryLimit() {
        Parity.assumeADevice();
        LazyFrame query = DataFrame.of(series("text", DataType.STRING, 1000, row -> "x".repeat(4000) + "é" + row))
                .lazy()
                .select(outputs("(binary_slice (cast (utf8_upper $text) binary) (int 3980) (int 5000))"));
        QueryOptions limited = Parity.GPU.withMemoryLimit(4 << 20);
        assertThat(query.profile(limited).operators()).anyMatch(operator -> operator.device() == Parity.DEVICE);
        Agreement.assertSameRows(
                Outcome.Done.of(query.collect(limited)), Outcome.Done.of(query.collect(Broadhead.CPU)));
    }

    /// The rows that fail lie in three threadgroups, and two of them in one.
    @Test
    void theFirstFailingRowIsReportedAsOnTheCpu() {
        Parity.assumeADevice();
        Set<Integer> bad = Set.of(1300, 1301, 2700, 4999);
        LazyFrame rows = DataFrame.of(
                        series("text", DataType.STRING, 5000, row -> bad.contains(row) ? "x" + row : "1"),
                        series("number", DataType.INT64, 5000, row -> bad.contains(row) ? Long.MAX_VALUE - row : 0))
                .lazy();
        Expr parsed = parse("(cast (utf8_upper $text) i64)");
        Expr named = parse("(utf8_upper $text)")
                .cast(DataType.enumOf(List.of("1", "2")))
                .alias("name");
        Map<LazyFrame, String> messages = Map.of(
                rows.select(NUMBER.add(5000)),
                "add_checked(" + (Long.MAX_VALUE - 1300) + ", 5000) overflows",
                rows.filter(NUMBER.add(5000).gt(0)),
                "add_checked(" + (Long.MAX_VALUE - 1300) + ", 5000) overflows",
                rows.filter(parsed.gt(0)),
                "cannot cast \"X1300\"",
                rows.filter(TEXT.ne("x1300")).select(parsed),
                "cannot cast \"X1301\"",
                rows.select(named).limit(4000).select(col("name").cast(DataType.STRING)),
                "cannot cast \"X1300\"");
        messages.forEach((query, message) -> {
            assertThat(Parity.refusals(query)).isEmpty();
            assertThatThrownBy(() -> query.collect(Parity.GPU))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContaining(message)
                    .hasMessage(
                            catchThrowable(() -> query.collect(Broadhead.CPU)).getMessage());
        });
    }

    private static List<Expr> sums(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> NUMBER.addWrapping(i).mulWrapping(NUMBER).alias("sum " + i))
                .toList();
    }

    @Test
    void aLongStageIsSplitAndAHugeOneIsRefused() {
        LazyFrame rows = texts(50);
        for (Expr sum : sums(200)) {
            rows = rows.filter(sum.ne(100));
        }
        LazyFrame query = rows.select(sums(300));
        assertThat(query.kernelSources(Device.METAL)).singleElement().asString().contains("filter_1", "project_1");
        Parity.agree(query);
        assertThat(Parity.refusals(texts(50).select(sums(3000))))
                .singleElement()
                .asString()
                .endsWith("it has more than 20000 operations in all");
    }

    /// So many rows get a program for their columns' features, and a dictionary's entries are computed once. The entry
    /// that cannot be cast is used only by rows that the filter drops.
    @Test
    void manyRowsAgreeWithAndWithoutNullsPicksAndDictionaries() {
        int count = 66_000;
        DataType encoded = DataType.dictionary(DataType.STRING);
        List<String> words = List.of("12", "a string past twelve bytes", "-7", "00000000000000042");
        LazyFrame rows = DataFrame.of(
                        series("whole", encoded, count, row -> words.get(row % 4)),
                        series("holes", encoded, count, row -> row % 9 == 0 ? null : words.get(row % 7 % 4)),
                        series("number", DataType.INT64, count, row -> (long) row),
                        series("some", DataType.INT32, count, row -> row % 5 == 0 ? null : row))
                .lazy();
        Parity.agree(rows.filter(parse("(not (starts_with (utf8_upper $whole) \"A STRING\"))"))
                .filter(parse("(or_kleene (gt $some (int 9)) (lt $number (int 5)))"))
                .select(outputs(
                        "(cast (ascii_lower $whole) i64)",
                        "(utf8_title (fill_null $holes (str \"none of the four words\")))",
                        "(add (utf8_length $holes) $number)",
                        "(lt $whole $holes)",
                        "(add $number $number)",
                        "(fill_null $some (int 0))",
                        "(div $number (floor_mod $number (int 3)))")));
    }

    /// Text for each row would take 66 MB.
    @Test
    void aFunctionOfADictionaryIsComputedOnceForEachEntry() {
        Parity.assumeADevice();
        List<String> words = List.of("a".repeat(1000), "b".repeat(1000), "c".repeat(1000));
        Series codes = series("code", DataType.INT64, 66_000, row -> row % 3L);
        LazyFrame query = Series.of("text", DataType.dictionary(DataType.STRING), words)
                .take(codes)
                .toFrame()
                .lazy()
                .select(TEXT.str().toUppercase());
        QueryOptions limited = Parity.GPU.withMemoryLimit(8 << 20);
        assertThat(query.profile(limited).operators()).anyMatch(operator -> operator.device() == Parity.DEVICE);
        assertThat(query.collect(limited).column("text").slice(65_998, 2).toList())
                .isEqualTo(List.of("B".repeat(1000), "C".repeat(1000)));
    }

    @Test
    void patternsRunFromATableOfTheirAutomaton() {
        Expr bytes = TEXT.cast(DataType.BINARY);
        Parity.agree(texts(300)
                .select(
                        TEXT.str().like("_ß%1_").alias("like"),
                        TEXT.str().contains("^(aß\\pL){2,3}[1-4]+\\b").alias("letters"),
                        TEXT.str().find("(?i)ŉ\\d{2}$|ẞ.A").alias("first"),
                        TEXT.str().startsWithIgnoreCase("Aẞ").alias("in any case"),
                        bytes.str().find("\\x89..$").alias("bytes")));
    }

    @Test
    void largeSetsAreLookedUp() {
        List<Long> numbers =
                LongStream.range(0, 20_000).map(i -> i * i * i - 27).boxed().toList();
        List<String> words = IntStream.range(0, 5000)
                .mapToObj(i -> "aßŉ".repeat(i % 5) + 3 * i)
                .toList();
        Parity.agree(texts(300).select(NUMBER.isIn(numbers), TEXT.isIn(words)));
    }
}
