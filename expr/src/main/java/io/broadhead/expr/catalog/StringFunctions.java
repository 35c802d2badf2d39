package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Patterns;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.regex.Outline;
import io.broadhead.expr.regex.Regex;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.List;

/// Tests on strings.
final class StringFunctions {
    private static final TypeRule TEST = TypeRule.strings(2).giving(DataType.BOOLEAN);

    private StringFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                test("str_eq", "Whether the string is the pattern.", "equal"),
                test("starts_with", "Whether the string starts with the pattern.", "startsWith"),
                test("ends_with", "Whether the string ends with the pattern.", "endsWith"),
                test("contains", "Whether the pattern occurs in the string.", "contains")
                        .alias("match_substring"),
                ScalarFunction.of(
                                "match_substring_regex",
                                "Whether a regular expression in RE2's syntax matches some part of the string.",
                                TypeRule.strings(1)
                                        .andText("a string and a literal pattern", (_, pattern) -> Regex.of(pattern))
                                        .giving(DataType.BOOLEAN),
                                StringFunctions::matches)
                        .written(ScalarFunction.Syntax.PATTERN));
    }

    /// A pattern that is one literal needs no regular expression, and so also runs on a GPU.
    private static Op matches(Site site) {
        Regex regex = Regex.of(site.text(1));
        Outline outline = regex.outline();
        if (!outline.isOneLiteral()) {
            return site.call(Patterns.class, "occurs", site.graph().prepared(regex), site.value(0));
        }
        String body = outline.atStart()
                ? outline.atEnd() ? "equal" : "startsWith"
                : outline.atEnd() ? "endsWith" : "contains";
        return site.call(
                Strings.class,
                body,
                site.value(0),
                Value.of(
                        site.graph(),
                        Scalar.of(DataType.STRING, outline.literals().getFirst())));
    }

    private static ScalarFunction test(String name, String summary, String body) {
        return ScalarFunction.of(
                        name, summary, TEST, site -> site.call(Strings.class, body, site.value(0), site.value(1)))
                .written(ScalarFunction.Syntax.PATTERN);
    }
}
