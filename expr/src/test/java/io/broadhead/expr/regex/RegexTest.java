package io.broadhead.expr.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Matches;
import io.broadhead.expr.body.Patterns;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegexTest {
    private static final List<String> LETTERS =
            List.of("a", "a", "b", "b", "A", "é", "É", "😀", " ", "\n", "1", "k", "\u212A");
    private static final List<String> SETS = List.of(
            ".",
            "[ab]",
            "[^a]",
            "[a-é]",
            "\\w",
            "\\W",
            "\\d",
            "\\s",
            "\\pL",
            "\\P{Lu}",
            "[[:^alpha:]]",
            "[^\\S\\n]",
            "\\x61",
            "\\x{1F600}",
            "\\142",
            "[]a-]",
            "\\p{Latin}");
    private static final List<String> BOUNDARIES = List.of("^", "$", "\\A", "\\z", "\\b", "\\B");
    private static final List<String> REPEATS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}", "{1,2}?");
    private static final List<String> GROUPS = List.of("(", "(", "(?:", "(?i:", "(?s:", "(?m:", "(?U:", "(?i-s:");

    private final Random random = new Random(7);

    @Test
    void findsWhatRe2jFindsForRandomPatterns() {
        int matches = 0;
        for (int round = "full".equals(System.getProperty("broadhead.depth")) ? 30_000 : 3000; round > 0; round--) {
            String pattern = choices(2, false);
            Regex ours = Regex.of(pattern);
            com.google.re2j.Pattern theirs = com.google.re2j.Pattern.compile(pattern);
            for (int i = 0; i < 8; i++) {
                String text = several(0, 8, () -> pick(LETTERS), "");
                List<List<@Nullable String>> expected = matches(theirs, text);
                assertThat(matches(ours, text))
                        .as(() -> pattern + " in " + text)
                        .isEqualTo(expected);
                assertThat(ours.occursIn(text))
                        .as(() -> pattern + " in " + text)
                        .isEqualTo(!expected.isEmpty());
                byte[] padded = ("ab" + text + "ab").getBytes(UTF_8);
                byte[] table = ours.table().orElseThrow();
                com.google.re2j.Matcher first = theirs.matcher(text);
                long start = first.find() ? text.substring(0, first.start()).getBytes(UTF_8).length : -1;
                assertThat(Matches.find(table, padded, 2, padded.length - 4))
                        .as(() -> pattern + " in " + text)
                        .isEqualTo(start);
                assertThat(Matches.occurs(table, padded, 2, padded.length - 4)).isEqualTo(start >= 0);
                matches += expected.size();
            }
        }
        assertThat(matches).isGreaterThan(10_000);
    }

    /// A search that backtracks, or that starts again after each match, would take from hours to for ever.
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"(a+)+b;0", "(a|aa)*\\d;0", "a*b|a;1000000", "(.*a){20}\\d;0", "(a*)*$;1"})
    void findsAllMatchesInAMillionLetters(String pattern, int count) {
        byte[] text = "a".repeat(1_000_000).getBytes(UTF_8);
        assertThat(Patterns.count(Regex.of(pattern), text, 0, text.length)).isEqualTo(count);
    }

    @Test
    void staysRightWhenItsStatesOutgrowTheirCache() {
        Regex regex = Regex.of("^[ab]{16}a");
        for (int round = 0; round < 12; round++) {
            String text = several(4000, 4000, () -> pick(List.of("a", "b")), "");
            assertThat(regex.occursIn(text)).isEqualTo(text.charAt(16) == 'a');
            assertThat(matches(regex, text)).hasSize(text.charAt(16) == 'a' ? 1 : 0);
        }
    }

    @Test
    void hasNoTableIfItsStatesAreTooMany() {
        assertThat(Regex.of("^[ab]{8}a").table()).isPresent();
        assertThat(Regex.of("^[ab]{16}a").table()).isEmpty();
    }

    @Test
    void readsDamagedTextWithinItsBounds() {
        byte[] text = {(byte) 0x80, 'a', (byte) 0xF0, (byte) 0x9F, 'b', (byte) 0xC3};
        assertThat(Patterns.count(Regex.of("."), text, 0, text.length)).isEqualTo(5);
        assertThat(Patterns.count(Regex.of(".", false, true), text, 0, text.length))
                .isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            (a               ; missing closing )
            a)               ; unexpected )
            [a               ; missing closing ]
            [z-a]            ; runs backwards
            *a               ; * has nothing to repeat
            a+*              ; * has nothing to repeat
            a{2,1}           ; must rise
            a{1001}          ; at most 1000
            (a)\\1           ; backreference
            a(?=b)           ; lookahead
            (?x)a            ; the flags are
            \\y              ; \\y is not an escape
            a\\              ; ends in a backslash
            \\p{Elvish}      ; no class of characters is named "Elvish"
            [[:vowel:]]      ; no class of characters is named "vowel"
            \\x{110000}      ; is not a code point
            (?P<n>a)(?<n>b)  ; given twice
            """)
    void saysWhatIsWrongWithAPattern(String pattern, String problem) {
        assertThatThrownBy(() -> Regex.of(pattern))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void refusesPatternsThatAreTooLarge() {
        assertThatThrownBy(() -> Regex.of("(a{1000}){1000}")).isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> Regex.of("(?:(?:(?:(?:){1000}){1000}){1000}){1000}"))
                .isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> Regex.of("(".repeat(100_000))).hasMessageContaining("nest more than 200 deep");
    }

    @Test
    void takesQuotedTextAndBracesThatCountNothingLiterally() {
        assertThat(matches(Regex.of("\\Q.*\\E+|a{,2}"), "x.** a{,2} aa"))
                .containsExactly(List.of("1", ".**"), List.of("5", "a{,2}"));
    }

    /// Each match's first byte, and then its groups.
    private static List<List<@Nullable String>> matches(Regex regex, String text) {
        byte[] bytes = ("<" + text + ">").getBytes(UTF_8);
        List<List<@Nullable String>> found = new ArrayList<>();
        for (Searcher match = regex.search(bytes, 1, bytes.length - 2); match.find(); ) {
            List<@Nullable String> groups = new ArrayList<>(List.of(Integer.toString(match.start(0) - 1)));
            for (int i = 0; i <= regex.groups().size(); i++) {
                groups.add(
                        match.start(i) < 0
                                ? null
                                : new String(bytes, match.start(i), match.end(i) - match.start(i), UTF_8));
            }
            found.add(groups);
        }
        return found;
    }

    private static List<List<@Nullable String>> matches(com.google.re2j.Pattern pattern, String text) {
        com.google.re2j.Matcher match = pattern.matcher(text);
        List<List<@Nullable String>> found = new ArrayList<>();
        for (int from = 0, lastEnd = -1; from <= text.length() && match.find(from); lastEnd = match.end()) {
            List<@Nullable String> groups = new ArrayList<>(
                    List.of(Integer.toString(text.substring(0, match.start()).getBytes(UTF_8).length)));
            IntStream.rangeClosed(0, pattern.groupCount()).forEach(i -> groups.add(match.group(i)));
            if (match.end() != lastEnd) {
                found.add(groups);
            }
            from = Math.max(match.end(), match.start() + 1);
            while (from < text.length() && Character.isLowSurrogate(text.charAt(from))) {
                from++;
            }
        }
        return found;
    }

    /// Engines differ on the groups in a repeat that may match nothing, so what is repeated `consumes` a character.
    /// The empty group stops re2j from merging the starts of choices, which loses their case flags.
    private String choices(int depth, boolean consumes) {
        return several(
                1,
                random.nextInt(3) == 0 ? 3 : 1,
                () -> several(0, 2, () -> part(depth), "") + (consumes ? letter() : ""),
                "|()");
    }

    private String part(int depth) {
        return switch (random.nextInt(depth > 0 ? 7 : 5)) {
            case 0, 1 -> letter();
            case 2, 3 -> letter() + pick(REPEATS);
            case 4 -> pick(BOUNDARIES);
            case 5 -> pick(GROUPS) + choices(depth - 1, false) + ")";
            default -> pick(GROUPS) + choices(depth - 1, true) + ")" + pick(REPEATS);
        };
    }

    private String letter() {
        return pick(random.nextBoolean() ? LETTERS : SETS);
    }

    private String several(int fewest, int most, Supplier<String> draw, String separator) {
        return Stream.generate(draw).limit(random.nextInt(fewest, most + 1)).collect(Collectors.joining(separator));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
