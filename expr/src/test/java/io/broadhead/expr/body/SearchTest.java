package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/// `String`'s own searches give what is expected.
class SearchTest {
    private final Random random = new Random(1);

    private String letters(int count) {
        StringBuilder text = new StringBuilder();
        random.ints(count, 0, random.nextInt(2, 4)).forEach(i -> text.append("abé".charAt(i)));
        return text.toString();
    }

    /// A short word over and over, which nearly matches itself in many places.
    private String needle(int length) {
        char[] needle = letters(random.nextInt(1, 9))
                .repeat(length)
                .substring(0, length)
                .toCharArray();
        for (int flaws = random.nextInt(3); flaws > 0; flaws--) {
            needle[random.nextInt(length)] = letters(1).charAt(0);
        }
        return new String(needle);
    }

    @Test
    void needlesOfAnyLengthAreFoundFromEitherEnd() {
        for (int i = 0; i < 20_000; i++) {
            String needle = needle(random.nextInt(1, random.nextBoolean() ? 12 : 130));
            StringBuilder text = new StringBuilder();
            for (int parts = random.nextInt(6); parts > 0; parts--) {
                int from = random.nextBoolean() ? 0 : random.nextInt(needle.length());
                int to = random.nextBoolean() ? needle.length() : random.nextInt(from, needle.length());
                text.append(needle, from, to).append(letters(random.nextInt(2)));
            }
            // What lies around the text must not be found.
            byte[] a = (needle + text + needle).getBytes(ISO_8859_1);
            int size = needle.length();

            assertThat(new int[] {
                        Strings.indexOf(a, size, text.length(), a, 0, size),
                        Strings.lastIndexOf(a, size, text.length(), a, 0, size),
                        TwoWay.find(a, size, text.length(), a, 0, size, 1)
                    })
                    .as("%s in %s", needle, text)
                    .containsExactly(text.indexOf(needle), text.lastIndexOf(needle), text.indexOf(needle));
        }
    }

    /// Comparing at each place would take many minutes.
    @Test
    void aNeedleThatNearlyMatchesEverywhereIsSoughtInOnePass() {
        String half = "a".repeat(2_000_000);
        byte[] needle = (half + "b" + half).getBytes(ISO_8859_1);
        byte[] text = (half.repeat(4) + "b" + half.repeat(4)).getBytes(ISO_8859_1);

        assertThat(Strings.indexOf(text, 0, text.length, needle, 0, needle.length))
                .isEqualTo(6_000_000);
        assertThat(Strings.lastIndexOf(text, 0, text.length, needle, 0, needle.length))
                .isEqualTo(6_000_000);
    }
}
