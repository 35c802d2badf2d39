package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Strings;
import java.util.List;

/// Tests on strings, byte for byte.
final class StringFunctions {
    private static final TypeRule TEST = TypeRule.common("strings", 2, DataType.STRING, DataType.Text.class::isInstance)
            .giving(DataType.BOOLEAN);

    private StringFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                test("str_eq", "Whether the string is the pattern.", "equal"),
                test("starts_with", "Whether the string starts with the pattern.", "startsWith"),
                test("ends_with", "Whether the string ends with the pattern.", "endsWith"),
                test("contains", "Whether the pattern occurs in the string.", "contains")
                        .alias("match_substring"));
    }

    private static ScalarFunction test(String name, String summary, String body) {
        return ScalarFunction.of(
                        name, summary, TEST, site -> site.call(Strings.class, body, site.value(0), site.value(1)))
                .written(ScalarFunction.Syntax.PATTERN);
    }
}
