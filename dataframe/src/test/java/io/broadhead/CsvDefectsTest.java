package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Mistakes that other CSV readers have made.
class CsvDefectsTest {
    @Test
    void aQuoteThatFirstAppearsLateStillQuotes() {
        DataFrame read = DataFrame.parseCsv("sku,label\n" + "1,bolt\n".repeat(30_000) + "2,\"nut, hex\"\n");
        assertThat(read.column("label").get(30_000)).isEqualTo("nut, hex");
    }

    @Test
    void integersBeyondALongStayDistinct() {
        assertThat(DataFrame.parseCsv("id\n70000000000000000001\n70000000000000000002\n")
                        .column("id")
                        .nUnique()
                        .asLong())
                .isEqualTo(2);
    }

    @Test
    void leadingZerosAreKept() {
        assertThat(DataFrame.parseCsv("zip\n00420\n31000\n").column("zip").toList())
                .containsExactly("00420", "31000");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 13, 63, 64, 65, 1000, 4096, 32 << 10, 1 << 20})
    void quotedLineFeedsEndNoRowAtAnyChunkSize(int chunk) {
        List<String> texts =
                IntStream.range(0, 5000).mapToObj(n -> "a\n" + n + ",b").toList();
        String text = texts.stream().map(value -> "1,\"" + value + "\"\n").collect(Collectors.joining("", "n,t\n", ""));
        assertThat(DataFrame.parseCsv(text, CsvOptions.defaults().withChunkBytes(chunk))
                        .column("t")
                        .toList())
                .isEqualTo(texts);
    }
}
