package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashesTest {
    /// The known answers of Random123 for Philox4x32-10: the counter, the key, and the first two words.
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            00000000 00000000 00000000 00000000 00000000 00000000 6627e8d5e169c58d
            ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff 408f276d41c83b0e
            243f6a88 85a308d3 13198a2e 03707344 a4093822 299f31d0 d16cfe0994fdcceb
            """)
    void philoxGivesThePublishedVectors(
            String c0, String c1, String c2, String c3, String k0, String k1, String expected) {
        assertThat(Philox.draw(hex(c1 + c0), hex(c3 + c2), hex(k1 + k0))).isEqualTo(hex(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                      | 0        | ef46db3751d8e999
            a                                       | 0        | d24ec4f1a98c6e5b
            xxhash                                  | 20141025 | b559b98d844e0635
            Nobody inspects the spammish repetition | 0        | fbcea83c8a378bf1
            """)
    void xxHashGivesThePublishedVectors(String text, long seed, String expected) {
        assertThat(XxHash.of(("." + text).getBytes(UTF_8), 1, text.length(), seed))
                .isEqualTo(hex(expected));
    }

    @ParameterizedTest
    @CsvSource({"'', cbf29ce484222325", "a, af63dc4c8601ec8c", "foobar, 85944171f73967e8"})
    void fnvGivesThePublishedVectors(String text, String expected) {
        assertThat(Hashes.fnv1a(("." + text).getBytes(UTF_8), 1, text.length())).isEqualTo(hex(expected));
    }

    private static long hex(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }
}
