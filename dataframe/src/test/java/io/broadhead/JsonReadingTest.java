package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadingTest {
    private static final JsonOptions DEFAULTS = JsonOptions.defaults();
    private static final Schema GIVEN = Schema.of(
            List.of("s", "a"),
            List.of(DataType.struct(Schema.of(List.of("x"), List.of(DataType.INT8))), DataType.INT16));

    @TempDir
    Path folder;

    /// Apostrophes stand for quotes.
    static DataFrame parse(String text, JsonOptions options) {
        return DataFrame.parseJson(text.replace('\'', '"'), options);
    }

    private static String rowsOf(String values) {
        return Stream.of(values.split(" "))
                .map(value -> "{'a':" + value + "}\n")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            null null                                  | null              | [null, null]
            null true false                            | bool              | [null, true, false]
            1 -9223372036854775808                     | i64               | [1, -9223372036854775808]
            1 2.5 1E2 NaN -Infinity Inf                | f64               | [1.0, 2.5, 100.0, NaN, -Infinity, Infinity]
            1 70000000000000000001                     | (decimal 38 0)    | [1, 70000000000000000001]
            0.5 9007199254740993                       | (decimal 38 1)    | [0.5, 9007199254740993.0]
            1 1e400                                    | str               | [1, 1e400]
            '00420' '31000'                            | str               | [00420, 31000]
            1.50 'n/a' true null                       | str               | [1.50, n/a, true, null]
            '2024-01-31' '2024-01-31T10:00+01:00'      | (timestamp s)     | [2024-01-31T00:00, 2024-01-31T09:00]
            '2024-01-31' '2024-01-31T10:00:00.000'     | str               | [2024-01-31, 2024-01-31T10:00:00.000]
            '2024-01-31' '2024-02-30'                  | str               | [2024-01-31, 2024-02-30]
            '\\u00e9\\/\\ud83c\\udff9é\\\\' ''         | str               | [é/🏹é\\, ]
            [] null [null]                             | (list null)       | [[], null, [null]]
            [[1]] [null,[],[2.5,null]]                 | (list (list f64)) | [[[1.0]], [null, [], [2.5, null]]]
            {} {'y':1} null {'x':[true],'y':2}         | (struct "y" i64 "x" (list bool)) \
            | [{y=null, x=null}, {y=1, x=null}, null, {y=2, x=[true]}]
            """)
    void aTypeHoldsEveryValueWhateverTheSampleShowed(String values, String type, String expected) {
        for (JsonOptions options : List.of(
                DEFAULTS, DEFAULTS.withSampleRows(1), DEFAULTS.withSampleRows(1).withChunkBytes(3))) {
            Series read = parse(rowsOf(values), options).column("a");
            assertThat(read.dtype()).hasToString(type);
            assertThat(read.toList()).hasToString(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':1,'b':'}{'}\n{'a':2}",
                "\uFEFF{'a': 1, 'b': '}{'}\r\n\r\n{'b': null, 'a': 2}\r\n\r\n",
                "{'a':1,'b':'}{'}{'\\u0061':2}",
                "{\n\t'a' : 1 ,\n\t'b' : '}{'\n}\n{\n\t'a' :  2\n}\n",
                "[{'a':1,'b':'}{'},{'a':2}]",
                "\n[\n  {\n    'a': 1,\n    'b': '}{'\n  } ,\n  {\n    'a': 2\n  }\n]\n\n"
            })
    void rowsAreTheSameHoweverTheyAreLaidOutAndCut(String text) {
        for (int chunk = 1; chunk <= text.length(); chunk++) {
            assertThat(parse(text, DEFAULTS.withChunkBytes(chunk)))
                    .isEqualTo(DataFrame.of(Series.ofLong("a", 1, 2), Series.ofString("b", "}{", null)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "[]", "[ ]\n"})
    void noRowsGiveTheColumnsOfTheSchema(String text) {
        assertThat(parse(text, DEFAULTS).schema().size()).isZero();
        DataFrame read = parse(text, DEFAULTS.withSchema(GIVEN));
        assertThat(read.schema()).isEqualTo(GIVEN);
        assertThat(read.height()).isZero();
    }

    @Test
    void numbersOfEveryLengthAreExact() {
        List<String> numbers =
                new ArrayList<>(List.of("0", "0.0", "-0.0", "0.0000001", "100.001", "99999999", "9999999.9"));
        for (int length = 1; length <= 12; length++) {
            for (int whole = 1; whole <= length; whole++) {
                String digits = "987605432109".substring(0, length);
                String number = digits.substring(0, whole) + (whole < length ? "." + digits.substring(whole) : "");
                numbers.addAll(List.of(number, "-" + number));
            }
        }
        List<String> wholes =
                numbers.stream().filter(number -> !number.contains(".")).toList();
        assertThat(parse(rowsOf(String.join(" ", numbers)), DEFAULTS)
                        .column("a")
                        .toList())
                .isEqualTo(numbers.stream().map(Double::valueOf).toList());
        assertThat(parse(rowsOf(String.join(" ", wholes)), DEFAULTS).column("a").toList())
                .isEqualTo(wholes.stream().map(Long::valueOf).toList());
    }

    @Test
    void keysThatDifferInOneLetterAreToldApartAtAnyLength() {
        for (int length = 1; length <= 30; length++) {
            String key = "k".repeat(length);
            List<String> others = IntStream.range(0, length)
                    .mapToObj(at -> key.substring(0, at) + "x" + key.substring(at + 1))
                    .toList();
            DataFrame read = parse(
                    others.stream()
                            .map(other -> "{'" + key + "':1}\n{'" + other + "':1}\n")
                            .collect(Collectors.joining()),
                    DEFAULTS);
            assertThat(read.schema().size()).isEqualTo(1 + length);
            assertThat(read.column(key).nullCount()).isEqualTo(length);
        }
    }

    @Test
    void aFolderWidensItsFilesWithoutRespellingValues() throws IOException {
        Files.writeString(folder.resolve("1.ndjson"), "{\"a\":1.50,\"t\":\"2024-01-31\"}");
        Files.writeString(folder.resolve("2.ndjson"), "{\"t\":\"soon\",\"a\":\"x\"}");
        assertThat(DataFrame.read(folder))
                .isEqualTo(DataFrame.of(Series.ofString("a", "1.50", "x"), Series.ofString("t", "2024-01-31", "soon")));
    }

    @Test
    void emptyObjectsAreRows() {
        assertThat(parse("{}\n{ }", DEFAULTS).height()).isEqualTo(2);
    }

    @Test
    void whatFirstAppearsLateIsReadAndRemembered() {
        LazyFrame scan = LazyFrame.scanNdjson(
                ("{\"n\":1,\"s\":{}}\n".repeat(30_000) + "{\"n\":0.5,\"s\":{\"k\":7},\"late\":\"a\\\"b\"}")
                        .getBytes(UTF_8));
        assertThat(scan.schema()).hasToString("{n: i64, s: (struct)}");
        DataFrame read = scan.drop("s").collect();
        assertThat(read.column("n").sum().asDouble()).isEqualTo(30_000.5);
        assertThat(read.column("late").get(30_000)).isEqualTo("a\"b");
        assertThat(scan.schema()).hasToString("{n: f64, s: (struct \"k\" i64), late: str}");
    }

    @Test
    void verbsThatListColumnsTakeInThoseThatAppearLate() {
        LazyFrame scan = LazyFrame.scanNdjson(
                "{\"s\":{\"a\":1}}\n{\"s\":{\"a\":2,\"b\":3},\"c\":4}".getBytes(UTF_8), DEFAULTS.withSampleRows(1));
        assertThat(scan.unnest("s").rename("a", "z").named("events").dropNulls().collect())
                .isEqualTo(DataFrame.of(Series.ofLong("z", 2), Series.ofLong("b", 3), Series.ofLong("c", 4)));
    }

    @Test
    void aNoteSaysWhyAFieldIsText() {
        assertThat(LazyFrame.scanNdjson("{\"s\":{\"a\":[1,\"x\"]}}".getBytes(UTF_8))
                        .notes())
                .containsExactly("the bytes: the field \"s.a[]\" is text, since it holds numbers and strings");
    }

    @Test
    void unexpectedFieldsAreInferredIgnoredOrRefusedAtAnyDepth() {
        String text = "{'a':1}\n{'s':{'y':'w','x':2},'z':true}";
        JsonOptions given = DEFAULTS.withSchema(GIVEN).withSampleRows(1);
        assertThat(parse(text, given).schema()).hasToString("{s: (struct \"x\" i8 \"y\" str), a: i16, z: bool}");
        DataFrame ignoring = parse(text, given.withUnexpectedFields(JsonOptions.UnexpectedFields.IGNORE));
        assertThat(ignoring.schema()).isEqualTo(GIVEN);
        assertThat(ignoring.column("s").toList()).hasToString("[null, {x=2}]");
        assertThatThrownBy(() -> parse(text, given.withUnexpectedFields(JsonOptions.UnexpectedFields.ERROR)))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("line 2", "unexpected field \"s.y\"");
    }

    @Test
    void anyNumberOfKeysCanBeIgnoredOrReadAsAMap() {
        String text = IntStream.range(0, 50_001)
                .mapToObj(n -> "{'m':{'k%d':%d},'a':%d}\n".formatted(n, n, n % 2))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> parse(text, DEFAULTS))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("\"m\" has more than 50000 different keys", "map");
        assertThat(parse(text, DEFAULTS.withType("m", DataType.map(DataType.STRING, DataType.INT32)))
                        .column("m")
                        .get(50_000))
                .isEqualTo(Map.of("k50000", 50_000));
        Schema one = Schema.of(
                List.of("m", "a"),
                List.of(DataType.struct(Schema.of(List.of("k49999"), List.of(DataType.INT64))), DataType.INT64));
        DataFrame read =
                parse(text, DEFAULTS.withSchema(one).withUnexpectedFields(JsonOptions.UnexpectedFields.IGNORE));
        assertThat(read.column("m").get(49_999)).isEqualTo(Map.of("k49999", 49_999L));
        assertThat(read.column("a").sum().asLong()).isEqualTo(25_000);
    }

    @Test
    void aGivenTypeKeepsItsColumnsPlaceAndTextTakesAnyValue() {
        DataFrame read = parse(
                "{'a':1,'b':{'k': ['\\n']},'c':'2024-01-31'}\n{'b':2}",
                DEFAULTS.withType("absent", DataType.INT8)
                        .withType("c", DataType.DATE)
                        .withType("b", DataType.STRING));
        assertThat(read.schema()).hasToString("{a: i64, b: str, c: date, absent: i8}");
        assertThat(read.column("b").toList()).containsExactly("{\"k\": [\"\\n\"]}", "2");
        assertThat(read.column("c").get(0)).isEqualTo(LocalDate.of(2024, 1, 31));
    }

    @Test
    void valuesDeeperThanTypesNestAreText() {
        DataFrame read = parse("{'a':" + "[".repeat(34) + "1" + "]".repeat(34) + "}", DEFAULTS);
        assertThat(read.schema().dtype("a")).hasToString("(list ".repeat(32) + "str" + ")".repeat(32));
        assertThat(read.column("a").get(0)).hasToString("[".repeat(34) + "1" + "]".repeat(34));
    }

    @Test
    void onlyTheColumnsAndRowsThatAreUsedAreConverted() {
        LazyFrame scan =
                LazyFrame.scanNdjson("{\"k\":1,\"v\":[1]}\n{\"k\":2,\"v\":3}\n{\"k\":3,\"v\":[4,5]}".getBytes(UTF_8));
        assertThat(scan.select("k").collect().height()).isEqualTo(3);
        assertThat(scan.filter(col("k").ne(2)).collect().column("v").toList()).hasToString("[[1], [4, 5]]");
        assertThatThrownBy(scan::collect)
                .isInstanceOf(FileException.class)
                .hasMessageContaining(
                        "line 2, byte 27: the field \"v\" holds the number \"3\", which does not fit the type (list i64)");
    }

    @Test
    void anAggregateNeedsFarLessMemoryThanTheFile() throws IOException {
        Path file = Files.writeString(
                folder.resolve("big.jsonl"), ("{\"n\":2,\"t\":\"" + "x".repeat(185) + "\"}\n").repeat(100_000));
        DataFrame sum = LazyFrame.scan(file)
                .select(col("n").sum())
                .collect(QueryOptions.defaults().withThreads(2).withMemoryLimit(6 << 20));
        assertThat(sum.column("n").get(0)).isEqualTo(200_000L);
    }

    @Test
    void aFileThatHasChangedIsInferredAnew() throws IOException {
        Path file = Files.writeString(folder.resolve("log.ndjson"), "{\"a\":1}\n");
        LazyFrame scan = LazyFrame.scan(file);
        Files.writeString(file, "[{\"a\":1},{\"b\":true}]");
        assertThat(scan.collect().schema()).hasToString("{a: i64, b: bool}");
    }

    @Test
    void streamsMayBePackedOrInAnotherEncoding() throws IOException {
        String text = "[{\"a\":\"größer\"}]";
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_16));
        }
        DataFrame expected = DataFrame.of(Series.ofString("a", "größer"));
        assertThat(DataFrame.readJson(new ByteArrayInputStream(packed.toByteArray())))
                .isEqualTo(expected);
        assertThat(DataFrame.readJson(text.getBytes(ISO_8859_1), DEFAULTS.withCharset(ISO_8859_1)))
                .isEqualTo(expected);
        assertThatThrownBy(() -> DataFrame.readJson(text.getBytes(ISO_8859_1)))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("byte 9", "withCharset");
    }
}
