package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Classes;
import io.broadhead.expr.body.Trims;
import io.broadhead.expr.body.Utf8;
import io.broadhead.expr.text.UnicodeTables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Tests on the classes of characters. The `ascii_` forms put nothing beyond ASCII in any class.
final class ClassFunctions {
    private static final TypeRule TEST = TextRules.STRING.giving(DataType.BOOLEAN);

    private ClassFunctions() {}

    static List<ScalarFunction> all() {
        List<ScalarFunction> all = new ArrayList<>();
        all.addAll(forms("utf8", "", UnicodeTables.CLASSES, Trims.ARROW));
        all.add(every("utf8_is_digit", "digits, such as `7` and `²`", UnicodeTables.CLASSES, Classes.DIGIT));
        all.add(every("utf8_is_numeric", "numbers, such as `7`, `²` and `Ⅶ`", UnicodeTables.CLASSES, Classes.NUMERIC));
        all.addAll(forms("ascii", "ASCII ", UnicodeTables.ASCII_CLASSES, Trims.ASCII));
        all.add(ScalarFunction.of(
                "string_is_ascii",
                "Whether no character is beyond ASCII.",
                TEST,
                site -> site.call(Utf8.class, "isAscii", site.value(0))));
        return all;
    }

    private static List<ScalarFunction> forms(String prefix, String kind, UnicodeTables table, int spaces) {
        return List.of(
                every(prefix + "_is_alnum", kind + "letters or numbers", table, Classes.LETTER | Classes.NUMERIC),
                every(prefix + "_is_alpha", kind + "letters", table, Classes.LETTER),
                every(prefix + "_is_decimal", kind + "decimal digits", table, Classes.DECIMAL),
                test(
                        prefix + "_is_printable",
                        "Whether all characters are printable " + kind + "ones.",
                        table,
                        "all",
                        Classes.PRINTABLE,
                        true),
                ScalarFunction.of(
                        prefix + "_is_space",
                        "Whether there are characters, and all are " + kind + "white space.",
                        TEST,
                        site -> site.call(Trims.class, "isBlank", site.value(0), spaces)),
                test(
                        prefix + "_is_lower",
                        "Whether there are cased " + kind + "characters, and all are in lower case.",
                        table,
                        "inCase",
                        Classes.LOWER),
                test(
                        prefix + "_is_upper",
                        "Whether there are cased " + kind + "characters, and all are in upper case.",
                        table,
                        "inCase",
                        Classes.UPPER),
                test(
                        prefix + "_is_title",
                        "Whether there are cased " + kind + "characters, and just the first of each run is a capital.",
                        table,
                        "isTitle"));
    }

    private static ScalarFunction every(String name, String members, UnicodeTables table, int classes) {
        return test(name, "Whether there are characters, and all are " + members + ".", table, "all", classes, false);
    }

    private static ScalarFunction test(
            String name, String summary, UnicodeTables table, String body, Object... settings) {
        return ScalarFunction.of(
                name,
                summary,
                TEST,
                site -> site.call(
                        Classes.class,
                        body,
                        Stream.concat(Stream.of(Substrings.table(site, table), site.value(0)), Stream.of(settings))
                                .toArray()));
    }
}
