package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.NullParts;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Casing;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Edits;
import io.broadhead.expr.body.Normalization;
import io.broadhead.expr.body.Utf8;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.NewText;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Replaces parts of strings, reverses and joins them.
final class EditFunctions {
    private static final Option NULL_HANDLING = Option.choice("null_handling", NullParts.EMIT_NULL);

    private EditFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords(
                                "replace_substring",
                                "Replaces the first occurrences of a pattern, or all.",
                                TextRules.of(
                                        "three strings, or binary and two of either",
                                        TextRules.Takes.BYTES,
                                        TextRules.Takes.PART,
                                        TextRules.Takes.PART),
                                EditFunctions::replace)
                        .options(RegexFunctions.MAX_REPLACEMENTS),
                ScalarFunction.ofWords(
                        "utf8_replace_slice",
                        "Replaces the code points from a start to a stop.",
                        spliced("a string, two integers and a string", TextRules.Takes.STRING),
                        site -> splice(site, false)),
                ScalarFunction.ofWords(
                        "binary_replace_slice",
                        "Replaces the bytes from a start to a stop, as binary.",
                        spliced("a string or binary, two integers and a replacement", TextRules.Takes.BYTES)
                                .giving(DataType.BINARY),
                        site -> splice(site, true)),
                ScalarFunction.ofWords(
                        "str_reverse",
                        "Reverses the grapheme clusters, so that a letter keeps its accents.",
                        TextRules.STRING,
                        site -> site.write(
                                Substrings.room(site, Casing.GROWTH, 0),
                                Normalization.class,
                                "reverseClusters",
                                site.value(0))),
                ScalarFunction.ofWords(
                        "utf8_reverse", "Reverses the code points.", TextRules.STRING, site -> reverse(site, false)),
                ScalarFunction.ofWords(
                                "ascii_reverse", "Reverses a string that must be ASCII.", TextRules.STRING, site -> {
                                    site.failIf(site.graph().not(site.call(Utf8.class, "isAscii", site.value(0))));
                                    return reverse(site, true);
                                })
                        .failing((_, operands) -> "ascii_reverse takes only ASCII, not " + operands.getFirst()),
                ScalarFunction.ofWords(
                        "binary_reverse",
                        "Reverses the bytes, as binary.",
                        TextRules.BYTES.giving(DataType.BINARY),
                        site -> reverse(site, true)),
                ScalarFunction.ofWords(
                        "str_escape_regex",
                        "A regular expression that matches just this text.",
                        TextRules.STRING,
                        site -> site.write(Substrings.room(site, 2, 0), Edits.class, "escape", site.value(0))),
                ScalarFunction.ofWords(
                                "binary_join_element_wise",
                                "Joins the arguments, with the last as the separator.",
                                TextRules.many(
                                        "strings, or binary and either",
                                        TextRules.Takes.BYTES,
                                        TextRules.Takes.PART,
                                        2),
                                EditFunctions::joinElementWise)
                        .ownNulls()
                        .options(NULL_HANDLING, Option.text("null_replacement", "")),
                ScalarFunction.ofWords(
                                "concat_str",
                                "Casts the arguments to strings, and joins them.",
                                new TypeRule(
                                        "values that cast to strings",
                                        1,
                                        TypeRule.ANY_NUMBER,
                                        EditFunctions::asStrings),
                                EditFunctions::concat)
                        .ownNulls()
                        .options(Option.text("separator", ""), Option.flag("ignore_nulls", false)));
    }

    private static TypeRule spliced(String accepts, TextRules.Takes subject) {
        return TextRules.of(accepts, subject, TextRules.Takes.INTEGER, TextRules.Takes.INTEGER, TextRules.Takes.PART);
    }

    private static List<Op> replace(Site site) {
        Op room = site.call(Edits.class, "replaceRoom", site.value(0), site.value(1), Substrings.length(site.value(2)));
        return site.write(room, Edits.class, "replace", site.value(0), site.value(1), site.value(2), site.word(3));
    }

    private static List<Op> splice(Site site, boolean bytes) {
        Op start = SubstringFunctions.position(site, site.word(1), bytes);
        Op stop = site.call(Characters.class, "later", start, SubstringFunctions.position(site, site.word(2), bytes));
        return site.newText()
                .append(Substrings.head(site, start))
                .append(site.value(3))
                .append(Substrings.tail(site, stop))
                .words();
    }

    private static List<Op> reverse(Site site, boolean bytes) {
        return site.write(Substrings.length(site), Edits.class, "reverse", site.value(0), bytes);
    }

    private static Optional<TypeRule.Typing> asStrings(List<Operand> operands) {
        List<Term> terms = new ArrayList<>();
        for (Operand operand : operands) {
            boolean stays =
                    terms.size() >= operands.size() - 2 || operand.type().decoded() instanceof DataType.Text;
            terms.add(stays ? operand.term() : Casts.explicit(operand.term(), DataType.STRING, true));
        }
        return Optional.of(new TypeRule.Typing(terms, DataType.STRING));
    }

    private static List<Op> concat(Site site) {
        int count = site.arity() - 2;
        return join(site, count, site.options().flag("ignore_nulls") ? NullParts.SKIP : NullParts.EMIT_NULL);
    }

    private static List<Op> joinElementWise(Site site) {
        return join(site, site.arity() - 3, site.options().choice(NULL_HANDLING.name(), NullParts.class));
    }

    /// The separator follows the `count` parts, and what stands for a null is the last argument.
    private static List<Op> join(Site site, int count, NullParts nulls) {
        Graph graph = site.graph();
        Value separator = site.value(count);
        boolean separates =
                !(Substrings.length(separator).kind() instanceof Op.Constant(Integer length, var _) && length == 0);
        site.validOnlyIf(separator.valid());
        for (int i = 0; i < count && nulls == NullParts.EMIT_NULL; i++) {
            site.validOnlyIf(site.value(i).valid());
        }
        NewText joined = site.newText();
        Op started = Op.FALSE;
        for (int i = 0; i < count; i++) {
            Value part = site.value(i);
            Op present = nulls == NullParts.SKIP ? part.valid() : Op.TRUE;
            if (i > 0 && separates) {
                joined = joined.append(Substrings.onlyIf(site, graph.and(started, present), separator));
            }
            joined = joined.append(
                    nulls == NullParts.REPLACE
                            ? Value.of(
                                    ChoiceFunctions.select(
                                            site,
                                            part.valid(),
                                            part.words(),
                                            site.value(site.arity() - 1).words()),
                                    Op.TRUE)
                            : Substrings.onlyIf(site, present, part));
            started = graph.or(started, present);
        }
        return joined.words();
    }
}
