package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JsonErrorsTest {
    private static final JsonOptions DEFAULTS = JsonOptions.defaults();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':1,}           | 15 | expected a key in double quotes, and found "}"; JSON allows no trailing comma
            {a:1}              |  9 | expected a key in double quotes, and found "a"
            {'a' 1}            | 13 | expected a colon after a key, and found "1"
            {'a':1 'b':2}      | 15 | expected a comma or } after a member, and found "\\""
            {'a':None}         | 13 | expected a value, and found "None"
            {'a':nul}          | 13 | expected a value, and found "nul"
            {'a':.5}           | 13 | expected a value, and found "."
            {'a':007}          | 13 | expected a number without leading zeros, and found "007"
            {'a':-01.5}        | 13 | expected a number without leading zeros, and found "-01"
            {'a':1.2.3}        | 16 | expected a comma or } after a member, and found "."
            {'a':-}            | 13 | expected a value, and found "-"
            {'a':1.}           | 15 | expected a digit, and found "}"
            {'a':1e+}          | 16 | expected a digit, and found "}"
            {'a':[1,]}         | 16 | expected a value, and found "]"; JSON allows no trailing comma
            // rows            |  8 | expected an object for each row, and found "/"; JSON has no comments
            {'a':[1}           | 15 | expected a comma or ] after an element, and found "}"
            {'a':'x}           | 16 | a string is not closed on its line
            {'a':'x\ty'}       | 15 | a string holds the control character 9, which must be escaped
            {'a':'\\x'}        | 14 | a backslash starts no valid escape
            {'a':'\\u12g4'}    | 14 | a backslash starts no valid escape
            {'a':'\\ud800x'}   | 14 | a string holds half of a surrogate pair
            {'a':1,'a':null}   | 19 | the field "a" was specified twice in one object
            {'a':1},           | 15 | expected an object for each row, and found ","
            null               |  8 | expected an object for each row, and found "null"
            """)
    void damageIsNamedAtItsPlaceAtAnyChunkSize(String line, int offset, String cause) {
        for (int chunk : List.of(1, 5, 9, 1000)) {
            assertThatThrownBy(() -> JsonReadingTest.parse(
                            "{'a':1}\n" + line + "\n{'a':2}\n",
                            DEFAULTS.withSampleRows(1).withChunkBytes(chunk)))
                    .isInstanceOf(FileException.class)
                    .hasMessage("cannot read the text at line 2, byte %d: %s", offset, cause);
        }
    }

    @Test
    void anArrayThatIsCutShortOrRunsOnIsAnError() {
        String whole = "[{'a':[1.5,'\\u00e9'],'b':{'c':null}}, {'a':[]}]";
        Stream.concat(
                        IntStream.range(1, whole.length()).mapToObj(end -> whole.substring(0, end)),
                        Stream.of(whole + whole, whole + ",", "[{},]", "[,{}]", "[{}\n{}]", "[1]"))
                .forEach(text -> assertThatThrownBy(
                                () -> JsonReadingTest.parse(
                                        text, DEFAULTS.withSampleRows(1).withChunkBytes(7)),
                                "%s",
                                text)
                        .isInstanceOf(FileException.class));
    }

    @Test
    void aFileIsNamedAndUnreadValuesAreChecked(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("cut.ndjson"), "{\"a\":1,\"b\":[]}\n".repeat(3000) + "{\"a\":1,\"b\":[");
        assertThatThrownBy(() -> LazyFrame.scan(file).select("a").collect())
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("cut.ndjson", "line 3001", "expected a value, and the text ends");
        assertThat(LazyFrame.scan(file).head(3000).collect().height()).isEqualTo(3000);
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> JsonReadingTest.parse("{'a':[".repeat(100_000), DEFAULTS))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("nest more than 500 deep");
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                Arguments.of(DataType.INT8, "128"),
                Arguments.of(DataType.INT8, "1.0"),
                Arguments.of(DataType.INT64, "'1'"),
                Arguments.of(DataType.UINT64, "-1"),
                Arguments.of(DataType.FLOAT64, "true"),
                Arguments.of(DataType.BOOLEAN, "1"),
                Arguments.of(DataType.NULL, "false"),
                Arguments.of(DataType.decimal(5, 2), "1.555"),
                Arguments.of(DataType.decimal256(50, 2), "1e999999999"),
                Arguments.of(DataType.decimal256(50, 2), "'1'"),
                Arguments.of(DataType.DATE, "'2024-01-31T10:00'"),
                Arguments.of(DataType.DATE, "20240131"),
                Arguments.of(DataType.timestamp(TimeUnit.NANOSECOND), "'2300-01-01'"),
                Arguments.of(DataType.timestamp(TimeUnit.SECOND), "'2024-01-31T10:00:00.5'"),
                Arguments.of(DataType.timestamp(TimeUnit.SECOND, "Europe/Oslo"), "'2024-01-31'"),
                Arguments.of(DataType.time(TimeUnit.SECOND), "'24:00'"),
                Arguments.of(DataType.enumOf(List.of("x")), "'y'"),
                Arguments.of(DataType.BINARY, "'?'"),
                Arguments.of(DataType.fixedBinary(2), "'AA=='"),
                Arguments.of(DataType.list(DataType.INT8), "{}"),
                Arguments.of(DataType.fixedList(DataType.INT8, 2), "[1]"),
                Arguments.of(DataType.map(DataType.INT8, DataType.INT8), "[{'value':1}]"),
                Arguments.of(DataType.struct(Schema.of(List.of(), List.of())), "[]"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void aValueThatAGivenTypeDoesNotHoldIsAnError(DataType type, String value) {
        assertThatThrownBy(() -> JsonReadingTest.parse("{'a':null}\n{'a':" + value + "}", DEFAULTS.withType("a", type)))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("line 2, byte 16: the field \"a\" holds ");
    }

    @Test
    void optionsAreCheckedWhenTheyAreGiven() {
        assertThatThrownBy(() -> DEFAULTS.withType("a", DataType.list(DataType.INTERVAL)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessage("the field \"a[]\" cannot be read from JSON as interval");
        assertThatThrownBy(() -> DEFAULTS.withSampleRows(0))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("at least 1");
    }
}
