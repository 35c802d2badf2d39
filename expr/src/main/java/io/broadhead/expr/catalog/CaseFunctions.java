package io.broadhead.expr.catalog;

import io.broadhead.expr.Option;
import io.broadhead.expr.body.Casing;
import io.broadhead.expr.body.Classes;
import io.broadhead.expr.body.Normalization;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.text.UnicodeTables;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/// Changes of case, and Unicode's normal forms.
final class CaseFunctions {
    private CaseFunctions() {}

    static List<ScalarFunction> all() {
        List<ScalarFunction> all = new ArrayList<>(List.of(
                change(
                        "str_to_uppercase",
                        "Upper case by Unicode's full mapping, in which `ß` becomes `SS`.",
                        site -> map(site, UnicodeTables.FULL_UPPER, true, false)),
                change(
                        "str_to_lowercase",
                        "Lower case by Unicode's full mapping, with the final form of sigma.",
                        site -> write(
                                site,
                                "lower",
                                Substrings.table(site, UnicodeTables.FULL_LOWER),
                                Substrings.table(site, UnicodeTables.CLASSES),
                                site.value(0))),
                change(
                        "str_to_titlecase",
                        "Lower case after an alphabetic character and upper case elsewhere, by the full mappings.",
                        site -> title(
                                site,
                                UnicodeTables.FULL_UPPER_OF_LOWER,
                                UnicodeTables.FULL_LOWER,
                                UnicodeTables.CLASSES,
                                Classes.ALPHABETIC)),
                change(
                        "utf8_casefold",
                        "Unicode's full case folding, which is the same for strings that differ only in case.",
                        site -> map(site, UnicodeTables.FOLDED, false, true))));
        all.addAll(forms(
                "utf8",
                "one code point for another",
                UnicodeTables.UPPER,
                UnicodeTables.LOWER,
                UnicodeTables.SWAPPED,
                UnicodeTables.CLASSES));
        all.addAll(forms(
                "ascii",
                "for ASCII letters only",
                UnicodeTables.UNCHANGED,
                UnicodeTables.UNCHANGED,
                UnicodeTables.UNCHANGED,
                UnicodeTables.ASCII_CLASSES));
        all.add(change("utf8_normalize", "One of Unicode's normal forms.", CaseFunctions::normalize)
                .options(Option.choice("form", Normalizer.Form.NFC)));
        return all;
    }

    private static List<ScalarFunction> forms(
            String prefix,
            String how,
            UnicodeTables upper,
            UnicodeTables lower,
            UnicodeTables swapped,
            UnicodeTables classes) {
        return List.of(
                change(prefix + "_upper", "Upper case, " + how + ".", site -> map(site, upper, true, false)),
                change(prefix + "_lower", "Lower case, " + how + ".", site -> map(site, lower, false, true)),
                change(prefix + "_swapcase", "The other case, " + how + ".", site -> map(site, swapped, true, true)),
                change(
                        prefix + "_capitalize",
                        "Upper case first and then lower, " + how + ".",
                        site -> write(
                                site,
                                "capitalize",
                                Substrings.table(site, upper),
                                Substrings.table(site, lower),
                                site.value(0))),
                change(
                        prefix + "_title",
                        "Lower case after a cased character and upper case elsewhere, " + how + ".",
                        site -> title(site, upper, lower, classes, Classes.CASED)));
    }

    private static ScalarFunction change(String name, String summary, ScalarFunction.Body body) {
        return ScalarFunction.ofWords(name, summary, TextRules.STRING, body);
    }

    private static List<Op> map(Site site, UnicodeTables mapping, boolean raise, boolean lower) {
        return write(site, "map", Substrings.table(site, mapping), site.value(0), raise, lower);
    }

    private static List<Op> title(
            Site site, UnicodeTables upper, UnicodeTables lower, UnicodeTables classes, int inWord) {
        return write(
                site,
                "title",
                Substrings.table(site, upper),
                Substrings.table(site, lower),
                Substrings.table(site, classes),
                inWord,
                lower == UnicodeTables.FULL_LOWER,
                site.value(0));
    }

    private static List<Op> write(Site site, String writer, Object... operands) {
        return site.write(Substrings.room(site, Casing.GROWTH, 0), Casing.class, writer, operands);
    }

    private static List<Op> normalize(Site site) {
        Op form = site.graph().prepared(site.options().choice("form", Normalizer.Form.class));
        return site.write(
                Substrings.room(site, Normalization.GROWTH, 0), Normalization.class, "normalize", form, site.value(0));
    }
}
