package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Recipe;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class StringRecipes {
    /// Patterns without groups: those that their literals settle, and those that need the automaton.
    private static final List<String> PATTERNS = List.of(
            "",
            "a",
            "^a",
            "b$",
            "^ab$",
            "a.*b",
            "^a.*b$",
            "warehouse-.*north",
            ".*é.*",
            "^.*b",
            "a.*$",
            "😀.*a.*b",
            "a+b",
            "ab?",
            "^[0-9]+$",
            "a|north",
            "(?i)b",
            "\\\\",
            "\\.\\d",
            "a\\nb",
            "a.b",
            "^.$",
            "^$",
            "(?s)a.*b",
            "(?s)^a.*b.*a$",
            "e-\\w*h",
            "a*",
            "\\s+",
            "\\b\\w",
            "(?m)^.|$",
            "[^a-z ]+?",
            "a|ab|",
            "[[:upper:],]");

    private static final List<String> NAMED = List.of(
            "(?P<x>a+)(?P<y>b)?",
            "(?P<x>\\w+)[ ,-]+(?P<y>.*)$",
            "(?P<x>a|ab)(?P<y>b*?)",
            "(?P<x>\\d)|(?P<y>[^\\d\\s]*)");
    private static final List<String> GROUPED = Stream.concat(
                    NAMED.stream(), Stream.of("(ab){2}|(?P<x>.)", "((?P<x>a)|b)+"))
            .toList();
    private static final List<String> LIKES = List.of(
            "", "%", "_", "a%", "%b", "%a%", "ab", "a%b", "%a%b%", "a%b%a", "_a%", "%é_", "%\\%%", "\\_%", "%.%", "%__",
            "%ß%");
    private static final List<String> TEMPLATES =
            List.of("", "<>", "é", "[\\0]", "\\2-\\1", "\\\\", "$1", "${x}$$", "$0 $2", "$");
    private static final List<String> NEEDLES = List.of(
            "", "a", "a", "b", "ab", "aa", "B", " ", ",", ", ", "é", "ß", "k", "north", "warehouse-", ".", "😀", "+-0");

    private static final List<String> ASCII = List.of(
            "a",
            "a",
            "b",
            "ab",
            "B",
            "K",
            "Ab",
            " ",
            " ",
            ",",
            ", ",
            "-",
            "+",
            "0",
            "42",
            ".",
            "_",
            "%",
            "\t",
            "\n",
            "\r\n",
            "\37",
            "north",
            "warehouse-",
            "@[`{");
    private static final List<String> BEYOND = List.of(
            "é", "É", "e\u0301", "ß", "ǅ", "İ", "ı", "Σ", "ς", "ⱥ", "ŉ", "ﬁ", "\u212A", "²", "٣", "語", "😀", "\u00A0",
            "\u2003", "\u0085", "'");

    private static final List<String> CODES = List.of(
            "", "00", "fF", "6162", "abc", "0g", "YQ==", "YWI=", "YWJj", "+/+/", "YQ", "YR==", "====", "Y Q==", "é");
    private static final List<String> LEAVES =
            List.of("1", "-20", "0", "null", "7", "1.50", "2E+3", "true", "\"x\"", "\"5\"", "\"é\\n\\\"\"", "\"\"");
    private static final List<String> BROKEN = List.of(
            "", "{", "[1,]", "01", "1.", "{\"a\" 1}", "{a:1}", "\"\\x\"", "\"\t\"", "nul", "[1] 2", "NaN", "-", "[1}");
    private static final List<String> PATHS = List.of(
            "$", "$.a", "$.b", "$['a']", "$.a.b", "$[0]", "$[-1]", "$.b[1]", "$.*", "$[*].a", "$..b", "$..[0]", "$..*");
    private static final List<DataType> SHAPES = List.of(
            DataType.INT64,
            DataType.STRING,
            DataType.list(DataType.FLOAT64),
            DataType.list(DataType.list(DataType.STRING)),
            DataType.struct(Schema.of(List.of("a", "b"), List.of(DataType.STRING, DataType.list(DataType.STRING)))));

    /// Those of one string, which all get text of many classes.
    private static final Pattern PLAIN = Pattern.compile(
            "(utf8|ascii)_(is_.*|upper|lower|swapcase|capitalize|title|reverse|.*_whitespace|casefold|normalize|length)|str_(to_.*case|reverse|escape_regex)|string_is_ascii");

    private StringRecipes() {}

    static List<Recipe> all() {
        return Stream.of(searches(), parts(), edits(), codes())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Recipe> searches() {
        return List.of(
                onText(Catalog.all().stream()
                        .map(ScalarFunction::name)
                        .filter(PLAIN.asMatchPredicate())
                        .toArray(String[]::new)),
                onBytes(
                                "starts_with",
                                "ends_with",
                                "contains",
                                "str_eq",
                                "match_substring",
                                "count_substring",
                                "find_substring",
                                "str_strip_prefix",
                                "str_strip_suffix")
                        .followedBy(operands -> List.of(needle(operands))),
                onBytes("starts_with_ignore_case", "ends_with_ignore_case", "split_pattern")
                        .followedBy(oneOf(NEEDLES)),
                onBytes("match_like").followedBy(oneOf(LIKES)),
                onBytes(
                                "match_substring_regex",
                                "count_substring_regex",
                                "find_substring_regex",
                                "str_extract_all",
                                "split_pattern_regex")
                        .followedBy(oneOf(PATTERNS)),
                onBytes("str_extract", "str_extract_groups", "extract_regex", "extract_regex_span")
                        .followedBy(oneOf(GROUPED))
                        .option("group", dice -> dice.between(0, 2)),
                onBytes("replace_substring_regex")
                        .followedBy(operands -> List.of(
                                lit(operands.dice().pick(operands.dice().oneIn(3) ? PATTERNS : GROUPED)),
                                lit(operands.dice().pick(TEMPLATES)))),
                onText("str_contains_any", "str_extract_many", "str_find_many")
                        .followedBy(operands ->
                                words(operands.dice(), operands.dice().between(0, 5))),
                onText("str_replace_many")
                        .followedBy(operands ->
                                words(operands.dice(), 2 * operands.dice().between(0, 4))));
    }

    private static List<Recipe> parts() {
        return List.of(
                onBytes("str_slice", "binary_slice")
                        .followedBy(StringRecipes::range)
                        .option("step", StringRecipes::step),
                onText("utf8_slice_codeunits").followedBy(StringRecipes::range).option("step", StringRecipes::step),
                onBytes("str_head", "str_tail").followedBy(operands -> List.of(Recipes.count(operands))),
                onText("utf8_trim", "utf8_ltrim", "utf8_rtrim", "str_split", "str_split_exact", "str_splitn")
                        .followedBy(operands -> List.of(needle(operands))),
                onText("str_strip_chars", "str_strip_chars_start", "str_strip_chars_end")
                        .followedBy(operands -> List.of(operands.dice().oneIn(3) ? lit(null) : needle(operands))),
                onText("ascii_trim", "ascii_ltrim", "ascii_rtrim").followedBy(oneOf(NEEDLES)));
    }

    private static List<Recipe> edits() {
        return List.of(
                onText("utf8_lpad", "utf8_rpad", "utf8_center", "utf8_zero_fill")
                        .followedBy(operands -> List.of(small(operands, 40)))
                        .option("padding", dice -> dice.pick(List.of(" ", "0", "é", "😀"))),
                onText("ascii_lpad", "ascii_rpad", "ascii_center")
                        .followedBy(operands -> List.of(small(operands, 40)))
                        .option("padding", dice -> dice.pick(List.of(" ", "*"))),
                onBytes("binary_repeat").followedBy(operands -> List.of(small(operands, 4))),
                onBytes("replace_substring").followedBy(operands -> List.of(needle(operands), needle(operands))),
                onText("utf8_replace_slice").followedBy(StringRecipes::splice),
                onBytes("binary_replace_slice").followedBy(StringRecipes::splice),
                onBytes("binary_join_element_wise").option("null_replacement", dice -> dice.pick(NEEDLES)),
                Recipe.of("concat_str").option("separator", dice -> dice.pick(NEEDLES)));
    }

    private static List<Recipe> codes() {
        return List.of(
                onBytes("binary_length", "binary_reverse", "binary_encode", "binary_murmur3"),
                Recipe.of("binary_decode")
                        .on(
                                StringRecipes::stringType,
                                (_, dice) -> dice.pick(CODES) + (dice.oneIn(2) ? "" : dice.pick(CODES))),
                onJson("json_path_match").followedBy(oneOf(PATHS)),
                onJson("json_decode")
                        .followedBy(operands ->
                                List.of(lit(Scalar.of(operands.dice().pick(SHAPES), null)))));
    }

    private static DataType stringType(Dice dice) {
        return dice.oneIn(4) ? DataType.dictionary(DataType.STRING) : DataType.STRING;
    }

    private static Recipe onText(String... functions) {
        return Recipe.of(functions).on(StringRecipes::stringType, (_, dice) -> text(dice));
    }

    private static Recipe onBytes(String... functions) {
        return Recipe.of(functions)
                .on(
                        dice -> dice.oneIn(4) ? DataType.BINARY : stringType(dice),
                        (type, dice) -> type.equals(DataType.BINARY)
                                ? text(dice).getBytes(dice.oneIn(2) ? UTF_8 : StandardCharsets.ISO_8859_1)
                                : text(dice));
    }

    private static Recipe onJson(String function) {
        return Recipe.of(function)
                .on(StringRecipes::stringType, (_, dice) -> dice.oneIn(8) ? dice.pick(BROKEN) : json(dice, 3));
    }

    private static String text(Dice dice) {
        int rarity = dice.pick(List.of(2, 6, 1000));
        return String.join(
                "",
                dice.several(0, dice.pick(List.of(2, 4, 12)), () -> dice.pick(dice.oneIn(rarity) ? BEYOND : ASCII)));
    }

    private static String json(Dice dice, int depth) {
        return switch (depth == 0 ? 1 : dice.between(1, 4)) {
            case 1 -> dice.pick(LEAVES);
            case 2 -> " " + dice.several(0, 3, () -> json(dice, depth - 1));
            default ->
                Stream.of("b", "a", "ab")
                        .filter(_ -> !dice.oneIn(3))
                        .map(name -> "\"" + name + "\" :" + json(dice, depth - 1))
                        .collect(Collectors.joining(",\n", "{", " }"));
        };
    }

    private static Function<Recipe.Operands, List<Expr>> oneOf(List<String> literals) {
        return operands -> List.of(lit(operands.dice().pick(literals)));
    }

    private static List<Expr> words(Dice dice, int count) {
        return dice.several(count, count, () -> lit(dice.pick(NEEDLES)));
    }

    private static Expr needle(Recipe.Operands operands) {
        Expr literal = lit(operands.dice().pick(NEEDLES));
        return operands.dice().oneIn(4) ? operands.typed(operands.type()::equals, literal) : literal;
    }

    /// A count from -1 that is never so large as to fill the memory.
    private static Expr small(Recipe.Operands operands, int most) {
        Expr literal = lit(operands.dice().between(-1, most));
        return operands.dice().oneIn(4)
                ? operands.typed(DataType.Int.class::isInstance, literal).call("bit_and", most)
                : literal;
    }

    private static Object step(Dice dice) {
        return dice.pick(List.of(1L, 1L, 1L, -1L, -1L, 2L, -2L, 3L, Long.MIN_VALUE, Long.MAX_VALUE));
    }

    private static List<Expr> range(Recipe.Operands operands) {
        return List.of(
                Recipes.count(operands),
                switch (operands.dice().between(1, 4)) {
                    case 1 -> lit(null);
                    case 2 -> Recipes.count(operands);
                    default -> lit(operands.dice().between(-1, 12));
                });
    }

    private static List<Expr> splice(Recipe.Operands operands) {
        return List.of(Recipes.count(operands), Recipes.count(operands), needle(operands));
    }
}
