package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.GroupSyntax;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.Schema;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Matches;
import io.broadhead.expr.body.Patterns;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.regex.Outline;
import io.broadhead.expr.regex.Regex;
import io.broadhead.expr.regex.Rewrite;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Functions of a regular expression, which is their second argument.
public final class RegexFunctions {
    static final Option IGNORE_CASE = Option.flag("ignore_case", false);
    static final Option NULL_IF_ABSENT = Option.flag("null_if_absent", false);
    static final Option MAX_REPLACEMENTS = Option.integer("max_replacements", -1);
    static final TypeRule COMPILED = TextRules.checked(TextRules.WITH_PATTERN, RegexFunctions::regex);

    private static final TypeRule REWRITTEN = TextRules.checked(
            TextRules.of(
                    "a string or binary, a literal pattern and a literal replacement",
                    TextRules.Takes.BYTES,
                    TextRules.Takes.LITERAL,
                    TextRules.Takes.LITERAL),
            RegexFunctions::rewrite);

    private RegexFunctions() {}

    static List<ScalarFunction> all() {
        return Stream.of(
                        ScalarFunction.of(
                                        "match_substring_regex",
                                        "Whether a regular expression matches some part of the string.",
                                        COMPILED.giving(DataType.BOOLEAN),
                                        site -> matches(site, regex(site.arguments())))
                                .options(IGNORE_CASE),
                        ScalarFunction.of(
                                        "count_substring_regex",
                                        "The number of matches.",
                                        COMPILED.giving(DataType.INT32),
                                        site -> count(site, regex(site.arguments())))
                                .options(IGNORE_CASE),
                        ScalarFunction.of(
                                        "find_substring_regex",
                                        "The byte at which the first match starts, or else -1 or null.",
                                        COMPILED.giving(DataType.INT32),
                                        site -> position(site, find(site, regex(site.arguments()))))
                                .options(IGNORE_CASE, NULL_IF_ABSENT),
                        ScalarFunction.ofWords(
                                        "replace_substring_regex",
                                        "Replaces the first matches, or all, by a text that may name their groups.",
                                        REWRITTEN,
                                        RegexFunctions::replace)
                                .options(IGNORE_CASE, MAX_REPLACEMENTS, Option.choice("groups", GroupSyntax.BACKSLASH)),
                        ScalarFunction.ofWords(
                                        "str_extract",
                                        "One group of the first match, or null. Group 0 is the whole match.",
                                        TextRules.checked(TextRules.WITH_PATTERN, RegexFunctions::checkGroup),
                                        RegexFunctions::extract)
                                .options(IGNORE_CASE, Option.atLeast("group", 0, 1)),
                        ScalarFunction.ofWords(
                                        "str_extract_all",
                                        "A list of all matches.",
                                        SplitFunctions.listOfParts(COMPILED),
                                        OnVectors.NEVER_FAILS)
                                .options(IGNORE_CASE),
                        groups(
                                "str_extract_groups",
                                "A struct of the first match's groups, each null unless it matched.",
                                false,
                                UnaryOperator.identity()),
                        groups(
                                "extract_regex",
                                "A struct of the first match's named groups, or null.",
                                true,
                                UnaryOperator.identity()),
                        groups(
                                "extract_regex_span",
                                "The same, with each group's first byte and length.",
                                true,
                                _ -> DataType.fixedList(DataType.INT32, 2)))
                .map(function -> function.written(ScalarFunction.Syntax.PATTERN))
                .toList();
    }

    /// The pattern of a call that has no further operand.
    public static Regex regex(List<Term> arguments) {
        return regex(arguments, 2);
    }

    /// `ignore_case` is every function's first option, and so follows its operands.
    private static Regex regex(List<Term> arguments, int operands) {
        return Regex.of(
                TextRules.literal(arguments, 1),
                TextRules.value(arguments.get(operands)).asBoolean(),
                TextRules.onBytes(arguments));
    }

    static Op count(Site site, Regex regex) {
        return site.call(Patterns.class, "count", site.graph().prepared(regex), site.value(0));
    }

    static Op find(Site site, Regex regex) {
        return search(site, "find", regex);
    }

    /// The CPU builds as much of an automaton as its text needs. A GPU is sent all of it, if that is small.
    private static Op search(Site site, String body, Regex regex) {
        Graph graph = site.graph();
        return graph.isForGpu() && regex.table().orElse(null) instanceof byte[] table
                ? site.call(Matches.class, body, graph.parameter(table), site.value(0))
                : site.call(Patterns.class, body, graph.prepared(regex), site.value(0));
    }

    /// Gives a position that is -1 for no match, and makes that null if the call asks for it.
    static Op position(Site site, Op found) {
        if (site.options().flag(NULL_IF_ABSENT.name())) {
            site.validOnlyIf(site.call(Integers.class, "less", -1L, found));
        }
        return found;
    }

    /// A pattern that its literals settle needs no automaton.
    static Op matches(Site site, Regex regex) {
        Outline outline = regex.outline();
        if (outline.proof() != Outline.Proof.ALWAYS) {
            return search(site, "occurs", regex);
        }
        Graph graph = site.graph();
        Value text = site.value(0);
        Value prefix = Value.of(graph, outline.prefix());
        if (outline.whole()) {
            return site.call(Strings.class, "equal", text, prefix);
        }
        Op at = Substrings.length(prefix);
        if (outline.prefix().length > 0) {
            at = graph.select(site.call(Strings.class, "startsWith", text, prefix), at, graph.constant(-1));
        }
        for (byte[] literal : outline.inner()) {
            at = site.call(Strings.class, "after", text, at, Value.of(graph, literal));
        }
        return outline.suffix().length == 0
                ? site.call(Strings.class, "isPosition", at)
                : site.call(Strings.class, "endsAfter", text, at, Value.of(graph, outline.suffix()));
    }

    private static Rewrite rewrite(List<Term> arguments) {
        GroupSyntax syntax = GroupSyntax.valueOf(
                TextRules.value(arguments.getLast()).asString().toUpperCase(Locale.ROOT));
        return new Rewrite(regex(arguments, 3), TextRules.literal(arguments, 2), syntax, TextRules.charset(arguments));
    }

    private static List<Op> replace(Site site) {
        Op rewrite = site.graph().prepared(rewrite(site.arguments()));
        Op room = site.call(Patterns.class, "room", rewrite, site.value(0));
        return site.write(room, Patterns.class, "replace", rewrite, site.value(0), site.word(4));
    }

    private static void checkGroup(List<Term> arguments) {
        long group = TextRules.value(arguments.getLast()).asLong();
        if (group > regex(arguments).groups().size()) {
            throw new InvalidQueryException(Quoting.quote(TextRules.literal(arguments, 1)) + " has no group " + group
                    + "; group 0 is the whole match");
        }
    }

    private static List<Op> extract(Site site) {
        Op group = site.graph().parameter((int) site.options().integer("group"));
        Op span = site.call(
                Patterns.class, "group", site.graph().prepared(regex(site.arguments())), site.value(0), group);
        site.validOnlyIf(site.call(Patterns.class, "isFound", span));
        return List.of(site.word(0), site.call(Patterns.class, "offset", span), site.call(Texts.class, "length", span));
    }

    /// A group without a name is named by its number, unless all must be `named`.
    private static ScalarFunction groups(String name, String summary, boolean named, UnaryOperator<DataType> field) {
        TypeRule rule = TextRules.then(TextRules.WITH_PATTERN, arguments -> {
            List<String> groups = regex(arguments).groups();
            if (groups.isEmpty() || (named && groups.contains(""))) {
                throw new InvalidQueryException(
                        name + " needs a pattern with groups" + (named ? ", all named as in (?P<name>...)" : ""));
            }
            List<String> names = IntStream.range(0, groups.size())
                    .mapToObj(i -> groups.get(i).isEmpty()
                            ? Integer.toString(i + 1)
                            : new String(groups.get(i).getBytes(TextRules.charset(arguments)), UTF_8))
                    .toList();
            return DataType.struct(
                    Schema.of(names, Collections.nCopies(names.size(), field.apply(TextRules.subject(arguments)))));
        });
        ScalarFunction function = ScalarFunction.ofWords(name, summary, rule, OnVectors.NEVER_FAILS)
                .options(IGNORE_CASE);
        return named ? function : function.ownNulls();
    }
}
