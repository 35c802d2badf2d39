package io.broadhead.io.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class Utf8CheckTest {
    @Test
    void agreesWithTheJdkOnAnyPartOfMostlyAsciiText() {
        Random random = new Random(1);
        List<String> pieces = List.of("a", "seven b", "nine byte", "é", "東京", "🏹");
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = random.ints(12, 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining())
                    .getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] ^= (byte) (random.nextInt(2) << 7);
            int from = random.nextInt(4);
            byte[] part = Arrays.copyOfRange(bytes, from, bytes.length - random.nextInt(4));
            assertThat(Utf8Check.isValid(bytes, from, part.length))
                    .isEqualTo(Arrays.equals(new String(part, UTF_8).getBytes(UTF_8), part));
        }
    }

    @Test
    void agreesWithTheJdkOnEveryStartOfASequenceAtTheEdgeOfABlock() {
        for (int pair = 0x8000; pair <= 0xFFFF; pair++) {
            for (int more = 0; more <= 2; more++) {
                byte[] bytes = "x".repeat(70).getBytes(UTF_8);
                int at = 29 + more + pair % 2;
                bytes[at] = (byte) (pair >> 8);
                bytes[at + 1] = (byte) pair;
                Arrays.fill(bytes, at + 2, at + 2 + more, (byte) 0xBF);

                assertThat(Utf8Check.isValid(bytes, 0, bytes.length))
                        .isEqualTo(Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes));
            }
        }
    }
}
