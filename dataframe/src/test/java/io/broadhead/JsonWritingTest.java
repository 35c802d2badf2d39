package io.broadhead;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonWritingTest {
    private static final DataFrame TWO = DataFrame.of(Series.ofLong("n", 1, 2), Series.ofString("t", "", null));

    private static String lines(DataFrame frame, JsonOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        frame.writeNdjson(out, options);
        return out.toString(UTF_8);
    }

    static Stream<Arguments> values() {
        return Stream.of(
                Arguments.of(DataType.STRING, "\"\\/\n\u0001\u007fé #!", "\"\\\"\\\\/\\n\\u0001\u007fé #!\""),
                Arguments.of(DataType.FLOAT64, 3.0, "3.0"),
                Arguments.of(DataType.FLOAT64, Double.NEGATIVE_INFINITY, "-Infinity"),
                Arguments.of(DataType.FLOAT32, Float.NaN, "NaN"),
                Arguments.of(DataType.decimal(5, 2), new BigDecimal("1.50"), "1.50"),
                Arguments.of(DataType.BINARY, new byte[] {-1, 0}, "\"/wA=\""),
                Arguments.of(DataType.DATE, LocalDate.of(2024, 1, 31), "\"2024-01-31\""),
                Arguments.of(
                        DataType.timestamp(TimeUnit.MILLISECOND, "Asia/Tokyo"),
                        Instant.ofEpochMilli(1500),
                        "\"1970-01-01T00:00:01.500Z\""),
                Arguments.of(DataType.list(DataType.BOOLEAN), Arrays.asList(true, null), "[true,null]"),
                Arguments.of(DataType.map(DataType.STRING, DataType.INT8), Map.of("k", 1), "{\"k\":1}"),
                Arguments.of(DataType.map(DataType.INT8, DataType.INT8), Map.of(1, 2), "[{\"key\":1,\"value\":2}]"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void eachTypeHasItsForm(DataType type, Object value, String written) {
        assertThat(lines(DataFrame.of(Series.of("a\"", type, Arrays.asList(value, null))), JsonOptions.defaults()))
                .isEqualTo("{\"a\\\"\":" + written + "}\n{\"a\\\"\":null}\n");
    }

    @Test
    void strictJsonHasNullForWhatIsNotFinite() {
        assertThat(lines(
                        DataFrame.of(Series.ofDouble("x", Double.NaN, 0.5)),
                        JsonOptions.defaults().withNonFiniteAsNull(true)))
                .isEqualTo("{\"x\":null}\n{\"x\":0.5}\n");
    }

    @Test
    void theNameChoosesLinesOrAnArray(@TempDir Path folder) throws IOException {
        TWO.write(folder.resolve("t.jsonl"));
        TWO.write(folder.resolve("t.json"));
        TWO.head(0).writeJson(folder.resolve("none.txt"));
        TWO.writeNdjson(folder.resolve("lines.json"));
        assertThat(Files.readString(folder.resolve("t.jsonl")))
                .isEqualTo("{\"n\":1,\"t\":\"\"}\n{\"n\":2,\"t\":null}\n")
                .isEqualTo(Files.readString(folder.resolve("lines.json")));
        assertThat(Files.readString(folder.resolve("t.json")))
                .isEqualTo("[\n{\"n\":1,\"t\":\"\"},\n{\"n\":2,\"t\":null}\n]\n");
        assertThat(Files.readString(folder.resolve("none.txt"))).isEqualTo("[\n]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.ndjson", "t.json", "t.ndjson.gz", "t.json.zst"})
    void manyBlocksReadBackInOrder(String name, @TempDir Path folder) {
        DataFrame frame =
                DataFrame.of(Series.ofLong("n", LongStream.range(0, 40_000).toArray()));
        frame.write(folder.resolve(name));
        assertThat(DataFrame.read(folder.resolve(name))).isEqualTo(frame);
    }

    @Test
    void anIntervalIsRefused() {
        DataFrame frame = DataFrame.of(Series.of("i", DataType.list(DataType.INTERVAL), List.of()));
        assertThatThrownBy(() -> lines(frame, JsonOptions.defaults()))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("the column \"i\" holds interval, which JSON cannot");
    }
}
