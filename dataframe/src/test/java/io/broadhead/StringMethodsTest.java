package io.broadhead;

import static io.broadhead.expr.Exprs.all;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.concatStr;
import static io.broadhead.expr.Exprs.format;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ByteEncoding;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.StringOps;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// The fluent methods' defaults and messages. The properties compare their values with pyarrow's.
class StringMethodsTest {
    private static StringOps<Series> str(@Nullable String... values) {
        return Series.ofString("s", values).str();
    }

    @Test
    void eqComparesWholeStrings() {
        assertThat(str("ab", "abc", "", null).eq("ab").toList()).containsExactly(true, false, false, null);
    }

    private static void check(Series actual, @Nullable Object... expected) {
        assertThat(actual.toList()).isEqualTo(Arrays.asList(expected));
    }

    private static void refused(Expr expr, String message) {
        assertThatThrownBy(
                        () -> Series.ofString("s").toFrame().lazy().select(expr).schema())
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining(message);
    }

    @Test
    void polarsNamesChangeCaseFullyAndArrowsOneForOne() {
        check(str("Straße", "ﬁn").toUppercase(), "STRASSE", "FIN");
        check(str("Straße", "ﬁn").upper(), "STRAẞE", "ﬁN");
        check(str("ΟΔΟΣ ΣΟΣ.", "Σ").toLowercase(), "οδος σος.", "σ");
        check(str("o'neil 2nd ÉCOLE").toTitlecase(), "O'Neil 2Nd École");
        check(str("Maße", "MASSE").casefold(), "masse", "masse");
        check(str("e\u0301", "ﬁ").normalize(), "é", "ﬁ");
    }

    @Test
    void findGivesNullWhereArrowGivesMinusOne() {
        check(str("é1", "x", null).find("\\d"), 2, null, null);
        check(str("é1", "x", null).findSubstringRegex("\\d", false), 2, -1, null);
        check(str("a.b", "ab").findLiteral("."), 1, null);
        check(str("baa").countMatches("a*"), 2);
    }

    @Test
    void replaceTakesTheFirstMatchAndDollarGroups() {
        check(str("Ada Byron King").replace("(\\w+) (?<last>\\w+)", "${last}, $1$$"), "Byron, Ada$ King");
        check(str("a.b.c").replaceLiteral(".", "$1"), "a$1b.c");
        check(str("a.b.c").replaceAllLiteral(".", ""), "abc");
        check(str("aXa").replaceAll("^a", ""), "Xa");
        check(str("he and she").replaceMany(Map.of("he", "she", "she", "he")), "she and he");
    }

    @Test
    void aLongReplacementInALongStringTakesOnlyTheRoomThatItNeeds() {
        String text = "x".repeat(1 << 20) + "a";
        String fresh = "y".repeat(1 << 13);
        for (Series replaced : List.of(
                str(text).replaceAllLiteral("a", fresh),
                str(text).replaceAll("[ab]", fresh),
                str(text).replaceMany(Map.of("a", fresh)))) {
            check(replaced, text.replace("a", fresh));
        }
    }

    @Test
    void endsAreTrimmedAndPadded() {
        check(str("\u2003 a \n", "\37a").stripChars(), "a", "\37a");
        check(str("+-a-b-").stripChars("-+"), "a-b");
        check(str("aab", "b").stripPrefix("a"), "ab", "b");
        check(str("-7", "12345").zfill(4), "-007", "12345");
        check(str("é").padStart(3), "  é");
        check(str("ab").center(5), " ab  ");
    }

    @Test
    void reverseKeepsClustersWhole() {
        check(str("man\u0303ana", "🇫🇷🇩🇪", "a\r\n").reverse(), "anan\u0303am", "🇩🇪🇫🇷", "\r\na");
    }

    @Test
    void splitsGiveListsAndStructs() {
        check(str("a,,b", "", null).split(","), List.of("a", "", "b"), List.of(""), null);
        check(str("a,b,").split(",", true), List.of("a,", "b,"));
        check(str("a b c").splitN(" ", 2), Map.of("field_0", "a", "field_1", "b c"));
        check(str("a b c").splitExact(" ", 1), Map.of("field_0", "a", "field_1", "b"));
        check(str("k=v").extractGroups("(?<key>\\w)=(\\w)"), Map.of("key", "k", "2", "v"));
        check(str("1 22", "x").extractAll("\\d+"), List.of("1", "22"), List.of());
    }

    @Test
    void concatAndFormatCastTheirOperandsAndTakeStringsAsNames() {
        DataFrame frame = DataFrame.of(Series.ofString("a", "x", null), Series.ofLong("n", 1, 2));
        check(frame.select(concatStr("a", lit(":"), "n")).column("a"), "x:1", null);
        check(frame.select(concatStr(List.of(all()), "-", true)).column("a"), "x-1", "2");
        check(frame.select(format("{} is {}!", "a", "n")).column("a"), "x is 1!", null);
        check(
                frame.select(concatStr(Collections.nCopies(3000, "a"), ",", false))
                        .column("a"),
                "x,".repeat(2999) + "x",
                null);
    }

    @Test
    void binSlicesBytes() {
        Series bytes = Series.of("b", DataType.BINARY, (Object) new byte[] {-1, 0, 7});
        check(bytes.bin().slice(-2, 1).bin().encode(ByteEncoding.HEX), "00");
        check(Series.ofString("s", "é").bin().head(1).bin().encode(ByteEncoding.HEX), "c3");
        check(bytes.bin().startsWith(new byte[] {-1, 0}), true);
        check(bytes.str().contains("^\\xFF.\\x07$"), true);
    }

    @Test
    void aMalformedArgumentFailsAtPlanning() {
        StringOps<Expr> s = col("s").str();
        refused(s.extractAll("(a"), "\"(a\" is not a regular expression: missing closing )");
        refused(s.like("a\\"), "ends in a backslash");
        refused(s.replace("(a)", "$1x"), "has $1x, which is no group of the pattern");
        refused(s.replaceSubstringRegex("a", "\\n", -1), "double the \\");
        refused(s.extract("\\d+"), "has no group 1");
        refused(s.extractRegex("(a)"), "all named");
        refused(s.jsonPathMatch("$[?(@.a > 1)]"), "is not a JSON path");
        refused(s.matchSubstring(col("s"), true), "only for a literal pattern");
        refused(lit(1).str().upper(), "utf8_upper takes a string, not (i64)");
        assertThatThrownBy(() -> s.padStart(3, "ab")).hasMessageContaining("takes one character, not \"ab\"");
        assertThatThrownBy(() -> format("{} {}", "s")).hasMessageContaining("has 2 places for 1 operands");
    }

    @Test
    void aFailureNamesItsValueAndRow() {
        assertThatThrownBy(() -> str("a", "é").asciiReverse()).hasMessageContainingAll("\"é\"", "row 1");
        assertThatThrownBy(() -> str("", "ab").repeat(1L << 40))
                .hasMessageContainingAll("\"ab\" cannot be repeated", "row 1");
        assertThatThrownBy(() -> str("a").padEnd(Long.MAX_VALUE)).hasMessageContaining("cannot be padded");
    }

    @Test
    void newTextCountsAgainstTheMemoryLimit() {
        LazyFrame query = Series.ofString("s", "ab")
                .toFrame()
                .lazy()
                .select(col("s").str().repeat(50_000_000).str().lenBytes());
        assertThatThrownBy(() -> query.collect(QueryOptions.defaults().withMemoryLimit(32 << 20)))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void anEntryOfADictionaryFailsOnlyIfARowUsesIt() {
        List<@Nullable String> values = IntStream.range(0, 9000)
                .<@Nullable String>mapToObj(i -> Arrays.asList("ab", "é", null).get(i % 3))
                .toList();
        DataFrame frame =
                Series.of("s", DataType.dictionary(DataType.STRING), values).toFrame();
        Expr reversed = col("s").fillNull("no").str().asciiReverse();
        assertThat(frame.filter(col("s").fillNull("").ne("é"))
                        .select(reversed)
                        .column("s")
                        .toList())
                .isEqualTo(IntStream.range(0, 6000)
                        .mapToObj(i -> i % 2 == 0 ? "ba" : "on")
                        .toList());
        assertThatThrownBy(() -> frame.select(reversed)).hasMessageContainingAll("\"é\"", "row 1");
    }

    @Test
    void entriesThatBecomeEqualAreOneKey() {
        List<@Nullable String> values = IntStream.range(0, 8000)
                .<@Nullable String>mapToObj(
                        i -> Arrays.asList("b1", "A2", "a3", "4", null).get(i % 5))
                .toList();
        Series letters = Series.of("s", DataType.dictionary(DataType.STRING), values)
                .str()
                .upper()
                .str()
                .extract("([A-Z])");
        DataFrame counts = letters.toFrame().groupBy("s").agg(len()).sort("s");
        check(counts.column("s"), "A", "B", null);
        check(counts.column("len"), 3200L, 1600L, 3200L);
        assertThat(letters.min().value()).isEqualTo("A");
        assertThat(letters.toFrame()
                        .join(Series.ofString("s", "A").toFrame(), Join.inner().on("s"))
                        .height())
                .isEqualTo(3200);
    }

    @Test
    void splitsReplacementsAndExtractionsIgnoreCaseOnRequest() {
        StringOps<Series> text = str("1É2é3");
        check(text.splitPatternRegex("é", 1, true), List.of("1", "2é3"));
        check(text.replace("(é)", "<$1>", 1, true), "1<É>2é3");
        check(text.replaceSubstringRegex("é", "-", -1, true), "1-2-3");
        check(text.replaceSubstringRegex("é", "-", -1), "1É2-3");
        check(text.extract("é(.)", 1, true), "2");
        check(text.extractAll("é.", true), List.of("É2", "é3"));
        check(text.extractGroups("é(.)", true), Map.of("1", "2"));
        check(text.extractRegex("é(?P<n>.)", true), Map.of("n", "2"));
        check(text.extractRegexSpan("é(?P<n>.)", true), Map.of("n", List.of(3, 1)));
    }
}
