package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.Schema;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// Cuts strings into lists and structs, whose parts share their string's bytes.
final class SplitFunctions {
    private static final int MOST_FIELDS = 10_000;
    private static final Option MAX_SPLITS = Option.integer("max_splits", -1);
    private static final Option REVERSE = Option.flag("reverse", false);
    private static final Option INCLUSIVE = Option.flag("inclusive", false);
    private static final TypeRule TWO_STRINGS =
            TextRules.of("two strings", TextRules.Takes.STRING, TextRules.Takes.STRING);

    private SplitFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                list(
                                "str_split",
                                "The parts between separators, or the characters if the separator is empty.",
                                TWO_STRINGS)
                        .options(INCLUSIVE),
                struct(
                                "str_split_exact",
                                "A struct of the first n + 1 parts, with nulls for those that are missing.",
                                1)
                        .options(fields(0), INCLUSIVE),
                struct("str_splitn", "A struct of n parts, of which the last is the rest of the string.", 0)
                        .options(fields(1)),
                list(
                                "split_pattern",
                                "The parts between separators, which are sought from either end.",
                                TextRules.checked(TextRules.WITH_PATTERN, arguments -> {
                                    if (TextRules.literal(arguments, 1).isEmpty()) {
                                        throw new InvalidQueryException(
                                                "split_pattern needs a separator that is not empty");
                                    }
                                }))
                        .options(MAX_SPLITS, REVERSE),
                list(
                                "split_pattern_regex",
                                "The parts between the matches of a regular expression.",
                                RegexFunctions.COMPILED)
                        .options(RegexFunctions.IGNORE_CASE, MAX_SPLITS),
                list("utf8_split_whitespace", "The parts between runs of white space.", TextRules.STRING)
                        .options(MAX_SPLITS, REVERSE),
                list("ascii_split_whitespace", "The parts between runs of ASCII white space.", TextRules.STRING)
                        .options(MAX_SPLITS, REVERSE));
    }

    static TypeRule listOfParts(TypeRule rule) {
        return TextRules.then(rule, arguments -> DataType.list(TextRules.subject(arguments)));
    }

    private static ScalarFunction list(String name, String summary, TypeRule rule) {
        return ScalarFunction.ofWords(name, summary, listOfParts(rule), OnVectors.NEVER_FAILS);
    }

    private static Option fields(long least) {
        return new Option(
                "n",
                1L,
                "an integer from " + least + " to " + MOST_FIELDS,
                value -> (Long) value >= least && (Long) value <= MOST_FIELDS,
                List.of());
    }

    /// The first option gives the number of fields, less `extra`.
    private static ScalarFunction struct(String name, String summary, int extra) {
        TypeRule rule = TextRules.then(TWO_STRINGS, arguments -> {
            int count = (int) TextRules.value(arguments.get(2)).asLong() + extra;
            return DataType.struct(Schema.of(
                    IntStream.range(0, count).mapToObj(i -> "field_" + i).toList(),
                    Collections.nCopies(count, DataType.STRING)));
        });
        return ScalarFunction.ofWords(name, summary, rule, OnVectors.NEVER_FAILS)
                .ownNulls();
    }
}
