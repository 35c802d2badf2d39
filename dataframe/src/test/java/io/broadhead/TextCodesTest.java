package io.broadhead;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ByteEncoding;
import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.StringOps;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextCodesTest {
    private static final DataType ORDER = DataType.struct(Schema.of(
            List.of("id", "price", "note", "lines"),
            List.of(
                    DataType.INT64,
                    DataType.FLOAT64,
                    DataType.STRING,
                    DataType.list(DataType.struct(Schema.of(
                            List.of("ok", "sizes"), List.of(DataType.BOOLEAN, DataType.list(DataType.INT32))))))));

    private static StringOps<Series> str(String... values) {
        return Series.ofString("s", values).str();
    }

    @ParameterizedTest
    @CsvSource({
        "'', '', ''",
        "f, 66, Zg==",
        "fo, 666F, Zm8=",
        "foo, 666F6F, Zm9v",
        "foob, 666F6F62, Zm9vYg==",
        "foobar, 666F6F626172, Zm9vYmFy"
    })
    void encodesTheVectorsOfRfc4648(String text, String hex, String base64) {
        assertThat(str(text).encode(ByteEncoding.HEX).get(0)).isEqualTo(hex.toLowerCase(Locale.ROOT));
        assertThat(str(text).encode(ByteEncoding.BASE64).get(0)).isEqualTo(base64);
        assertThat(str(hex).decode(ByteEncoding.HEX).get(0)).isEqualTo(ByteString.of(text.getBytes(UTF_8)));
        assertThat(str(base64).decode(ByteEncoding.BASE64).get(0)).isEqualTo(ByteString.of(text.getBytes(UTF_8)));
    }

    @Test
    void decodeRaisesUnlessLenient() {
        assertThatThrownBy(() -> str("00", "0g").decode(ByteEncoding.HEX))
                .hasMessageContainingAll("\"0g\" is not hex", "row 1");
        assertThat(str("Zg", "Zh==").decode(ByteEncoding.BASE64, false).nullCount())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "'', 0",
        "test, BA6BD213",
        "'Hello, world!', C0363E43",
        "The quick brown fox jumps over the lazy dog, 2E4FF723"
    })
    void murmur3GivesThePublishedVectors(String text, String hash) {
        assertThat(str(text).murmur3().get(0)).isEqualTo(Long.parseLong(hash, 16));
    }

    @Test
    void jsonComesBackAsItWasWritten() {
        List<String> documents = List.of(
                "{\"id\":9007199254740993,\"price\":2.0,\"note\":\"\\\"é\\\"\\n\\u0001\",\"lines\":[{\"ok\":true,\"sizes\":[1,null]},null,{\"ok\":null,\"sizes\":[]}]}",
                "{\"id\":null,\"price\":0.25,\"note\":\"null\",\"lines\":null}",
                "{\"id\":-1,\"price\":null,\"note\":null,\"lines\":[]}");
        String[] rows =
                IntStream.range(0, 5000).mapToObj(i -> documents.get(i % 3)).toArray(String[]::new);
        Series orders = str(rows).jsonDecode(ORDER);
        assertThat(orders.struct().field("id").get(0)).isEqualTo(9007199254740993L);
        assertThat(orders.struct().field("note").get(0)).isEqualTo("\"é\"\n\1");
        assertThat(orders.struct().jsonEncode().toList()).isEqualTo(List.of(rows));
    }

    @Test
    void aFloatThatJsonLacksIsEncodedAsItsNull() {
        Series floats =
                Series.of("x", DataType.FLOAT64, Arrays.asList(Double.NaN, 2.0, null, Double.NEGATIVE_INFINITY));
        assertThat(floats.struct().jsonEncode().toList()).isEqualTo(Arrays.asList("null", "2.0", null, "null"));
    }

    @Test
    void jsonDecodeNamesWhatDoesNotFit() {
        assertThatThrownBy(() -> str("{}", "{\"id\":").jsonDecode(ORDER))
                .hasMessageContainingAll("is not JSON", "row 1");
        assertThatThrownBy(() -> str("{\"lines\":3}").jsonDecode(ORDER))
                .hasMessageContainingAll("arrays and objects", "row 0");
        assertThatThrownBy(() -> str("{}", "{\"id\":1.5}").jsonDecode(ORDER)).hasMessageContainingAll("1.5", "row 1");
    }

    @Test
    void jsonPathReadsEscapesAndBoundsItsDepth() {
        assertThat(str("{\"a\":0,\"\\u0061\":\"\\ud83d\\ude00\\ud83d\\/\"}", "[".repeat(100_000))
                        .jsonPathMatch("$.a")
                        .toList())
                .containsExactly("😀\uFFFD/", null);
    }
}
