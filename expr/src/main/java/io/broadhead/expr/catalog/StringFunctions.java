package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Edits;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.regex.Regex;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Term;
import java.util.List;

/// Searches for plain text.
final class StringFunctions {
    private static final TypeRule TEST = TextRules.WITH_PART.giving(DataType.BOOLEAN);

    private StringFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                test("str_eq", "Whether the string is the pattern.", "equal"),
                test("starts_with", "Whether the string starts with the pattern.", "startsWith"),
                test("ends_with", "Whether the string ends with the pattern.", "endsWith"),
                test("contains", "Whether the pattern occurs in the string.", "contains"),
                anchored("starts_with_ignore_case", "Whether the string starts with the pattern, in any case.", "^%s"),
                anchored("ends_with_ignore_case", "Whether the string ends with the pattern, in any case.", "%s$"),
                search(
                                "match_substring",
                                "Whether the pattern occurs in the string.",
                                DataType.BOOLEAN,
                                StringFunctions::occurs)
                        .options(RegexFunctions.IGNORE_CASE),
                search(
                                "count_substring",
                                "How often the pattern occurs, without overlapping.",
                                DataType.INT32,
                                StringFunctions::count)
                        .options(RegexFunctions.IGNORE_CASE),
                search(
                                "find_substring",
                                "The byte at which the pattern first occurs, or else -1 or null.",
                                DataType.INT32,
                                StringFunctions::find)
                        .options(RegexFunctions.IGNORE_CASE, RegexFunctions.NULL_IF_ABSENT),
                ScalarFunction.of(
                                "match_like",
                                "SQL's LIKE: `%` stands for any text, `_` for one character, and a backslash escapes.",
                                TextRules.checked(TextRules.WITH_PATTERN, arguments -> like(arguments, false))
                                        .giving(DataType.BOOLEAN),
                                site -> RegexFunctions.matches(site, like(site.arguments(), ignoresCase(site))))
                        .written(ScalarFunction.Syntax.PATTERN)
                        .options(RegexFunctions.IGNORE_CASE));
    }

    private static ScalarFunction test(String name, String summary, String body) {
        return ScalarFunction.of(
                        name, summary, TEST, site -> site.call(Strings.class, body, site.value(0), site.value(1)))
                .written(ScalarFunction.Syntax.PATTERN);
    }

    private static ScalarFunction anchored(String name, String summary, String form) {
        return ScalarFunction.of(
                        name,
                        summary,
                        TextRules.WITH_PATTERN.giving(DataType.BOOLEAN),
                        site -> RegexFunctions.matches(site, inAnyCase(site, form)))
                .written(ScalarFunction.Syntax.PATTERN);
    }

    /// Its first option is `ignore_case`, with which the pattern is compiled.
    private static ScalarFunction search(String name, String summary, DataType result, ScalarFunction.WordBody body) {
        TypeRule rule = TextRules.checked(TextRules.WITH_PART, arguments -> {
            Term pattern = arguments.get(1);
            if (TextRules.value(arguments.get(2)).asBoolean()
                    && (!(pattern instanceof Term.Constant) || Promotion.isNull(pattern))) {
                throw new InvalidQueryException(name + " ignores case only for a literal pattern");
            }
        });
        return ScalarFunction.of(name, summary, rule.giving(result), body).written(ScalarFunction.Syntax.PATTERN);
    }

    private static Op occurs(Site site) {
        return ignoresCase(site)
                ? RegexFunctions.matches(site, inAnyCase(site, "%s"))
                : site.call(Strings.class, "contains", site.value(0), site.value(1));
    }

    private static Op count(Site site) {
        return ignoresCase(site)
                ? RegexFunctions.count(site, inAnyCase(site, "%s"))
                : site.call(Edits.class, "count", site.value(0), site.value(1), TextRules.onBytes(site.arguments()));
    }

    private static Op find(Site site) {
        return RegexFunctions.position(
                site,
                ignoresCase(site)
                        ? RegexFunctions.find(site, inAnyCase(site, "%s"))
                        : site.call(
                                Characters.class,
                                "bytes",
                                site.call(Strings.class, "indexOf", site.value(0), site.value(1))));
    }

    private static boolean ignoresCase(Site site) {
        return site.options().flag(RegexFunctions.IGNORE_CASE.name());
    }

    private static Regex inAnyCase(Site site, String form) {
        return Regex.of(
                form.formatted(Regex.quote(TextRules.literal(site.arguments(), 1))),
                true,
                TextRules.onBytes(site.arguments()));
    }

    private static Regex like(List<Term> arguments, boolean ignoreCase) {
        return Regex.of(Regex.fromLike(TextRules.literal(arguments, 1)), ignoreCase, TextRules.onBytes(arguments));
    }
}
