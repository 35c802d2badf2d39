package io.broadhead.expr.catalog;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.body.Trims;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;
import java.util.stream.Stream;

/// Takes characters off the ends of strings.
final class TrimFunctions {
    private static final TypeRule WITH_SET =
            TextRules.of("two strings", TextRules.Takes.STRING, TextRules.Takes.STRING);
    private static final TypeRule WITH_ASCII_SET = TextRules.checked(
            TextRules.of("a string and a literal string", TextRules.Takes.STRING, TextRules.Takes.LITERAL),
            arguments -> {
                String set = TextRules.literal(arguments, 1);
                if (set.chars().anyMatch(unit -> unit > Byte.MAX_VALUE)) {
                    throw new InvalidQueryException("the characters " + Quoting.quote(set) + " are not all ASCII");
                }
            });

    /// The ends that are trimmed, with the words for them in Arrow's names, in Polars' and in a sentence.
    private record Ends(boolean start, boolean end, String arrow, String polars, String words) {}

    private TrimFunctions() {}

    static List<ScalarFunction> all() {
        return Stream.concat(
                        Stream.of(
                                        new Ends(true, true, "trim", "", "at both ends"),
                                        new Ends(true, false, "ltrim", "_start", "at the start"),
                                        new Ends(false, true, "rtrim", "_end", "at the end"))
                                .flatMap(TrimFunctions::forms),
                        Stream.of(
                                ScalarFunction.ofWords(
                                        "str_strip_prefix",
                                        "Drops a prefix, if it is there.",
                                        TextRules.WITH_PART,
                                        site -> Substrings.tail(site, lengthIf(site, "startsWith"))
                                                .words()),
                                ScalarFunction.ofWords(
                                        "str_strip_suffix",
                                        "Drops a suffix, if it is there.",
                                        TextRules.WITH_PART,
                                        site -> Substrings.head(
                                                        site,
                                                        site.call(
                                                                Characters.class,
                                                                "between",
                                                                lengthIf(site, "endsWith"),
                                                                Substrings.length(site)))
                                                .words())))
                .toList();
    }

    private static Stream<ScalarFunction> forms(Ends ends) {
        return Stream.of(
                ScalarFunction.ofWords(
                                "str_strip_chars" + ends.polars(),
                                "Drops the given characters " + ends.words() + ", or white space if they are null.",
                                WITH_SET,
                                site -> strip(site, ends))
                        .ownNulls(),
                ScalarFunction.ofWords(
                        "utf8_" + ends.arrow(),
                        "Drops the given characters " + ends.words() + ".",
                        WITH_SET,
                        site -> trim(site, ends, site.value(1))),
                ScalarFunction.ofWords(
                        "ascii_" + ends.arrow(),
                        "Drops the given ASCII characters " + ends.words() + ".",
                        WITH_ASCII_SET,
                        site -> trim(site, ends, site.value(1))),
                ScalarFunction.ofWords(
                        "utf8_" + ends.arrow() + "_whitespace",
                        "Drops white space " + ends.words() + ".",
                        TextRules.STRING,
                        site -> trim(site, ends, Trims.ARROW)),
                ScalarFunction.ofWords(
                        "ascii_" + ends.arrow() + "_whitespace",
                        "Drops ASCII white space " + ends.words() + ".",
                        TextRules.STRING,
                        site -> trim(site, ends, Trims.ASCII)));
    }

    private static List<Op> strip(Site site, Ends ends) {
        site.validOnlyIf(site.value(0).valid());
        return ChoiceFunctions.select(
                site, site.value(1).valid(), trim(site, ends, site.value(1)), trim(site, ends, Trims.UNICODE));
    }

    /// `dropped` is a string of characters, or a kind of white space.
    private static List<Op> trim(Site site, Ends ends, Object dropped) {
        Op start = ends.start()
                ? site.call(Trims.class, "start", site.value(0), dropped)
                : site.graph().constant(0);
        return Substrings.part(
                site,
                start,
                ends.end() ? site.call(Trims.class, "end", site.value(0), start, dropped) : Substrings.length(site));
    }

    private static Op lengthIf(Site site, String test) {
        return Substrings.length(
                Substrings.onlyIf(site, site.call(Strings.class, test, site.value(0), site.value(1)), site.value(1)));
    }
}
