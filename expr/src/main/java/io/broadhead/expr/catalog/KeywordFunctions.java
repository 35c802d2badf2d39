package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Keywords;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.text.WordAutomaton;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// Searches for many literal words at once.
public final class KeywordFunctions {
    private static final Option ANY_CASE = Option.flag("ascii_case_insensitive", false);
    private static final Option OVERLAPPING = Option.flag("overlapping", false);

    private KeywordFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                                "str_contains_any",
                                "Whether one of the words occurs.",
                                rule(1).giving(DataType.BOOLEAN),
                                KeywordFunctions::occur)
                        .options(ANY_CASE),
                ScalarFunction.ofWords(
                                "str_replace_many",
                                "Replaces each word by the literal that follows it.",
                                TextRules.checked(rule(1), KeywordFunctions::replacing),
                                KeywordFunctions::replace)
                        .options(ANY_CASE),
                ScalarFunction.ofWords(
                                "str_extract_many",
                                "A list of the words' occurrences.",
                                SplitFunctions.listOfParts(TextRules.checked(rule(2), KeywordFunctions::listing)),
                                OnVectors.NEVER_FAILS)
                        .options(ANY_CASE, OVERLAPPING),
                ScalarFunction.ofWords(
                                "str_find_many",
                                "A list of the bytes at which they start.",
                                TextRules.checked(rule(2), KeywordFunctions::listing)
                                        .giving(DataType.list(DataType.INT32)),
                                OnVectors.NEVER_FAILS)
                        .options(ANY_CASE, OVERLAPPING));
    }

    /// There may be no words.
    private static TypeRule rule(int options) {
        TypeRule rule = TextRules.many(
                "a string and literal strings", TextRules.Takes.STRING, TextRules.Takes.LITERAL, options);
        return new TypeRule(rule.accepts(), 1, rule.most(), rule.resolver());
    }

    private static List<String> literals(List<Term> arguments, int options) {
        return arguments.subList(1, arguments.size() - options).stream()
                .map(term -> TextRules.value(term).asString())
                .toList();
    }

    private static byte[] table(List<String> words, List<String> replacements, Term anyCase) {
        if (words.contains("")) {
            throw new InvalidQueryException("a word to search for cannot be empty");
        }
        return WordAutomaton.of(words, replacements, TextRules.value(anyCase).asBoolean());
    }

    /// The table of [Keywords] for a call that lists occurrences.
    public static byte[] listing(List<Term> arguments) {
        return table(literals(arguments, 2), List.of(), arguments.get(arguments.size() - 2));
    }

    private static Op occur(Site site) {
        List<String> words = literals(site.arguments(), 1);
        return words.contains("")
                ? Op.TRUE
                : site.call(
                        Keywords.class,
                        "occur",
                        site.graph()
                                .parameter(
                                        table(words, List.of(), site.arguments().getLast())),
                        site.value(0));
    }

    private static byte[] replacing(List<Term> arguments) {
        List<String> pairs = literals(arguments, 1);
        if (pairs.size() % 2 != 0) {
            throw new InvalidQueryException("str_replace_many takes a replacement after each word");
        }
        IntFunction<List<String>> side = first -> IntStream.range(0, pairs.size() / 2)
                .mapToObj(i -> pairs.get(2 * i + first))
                .toList();
        return table(side.apply(0), side.apply(1), arguments.getLast());
    }

    private static List<Op> replace(Site site) {
        Op table = site.graph().parameter(replacing(site.arguments()));
        int growth = literals(site.arguments(), 1).stream()
                .mapToInt(text -> text.getBytes(UTF_8).length)
                .reduce(1, Math::max);
        Op room = site.call(
                Keywords.class, "room", table, site.value(0), site.graph().parameter(growth));
        return site.write(room, Keywords.class, "replace", table, site.value(0));
    }
}
