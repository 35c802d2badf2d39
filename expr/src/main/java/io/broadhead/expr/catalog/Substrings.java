package io.broadhead.expr.catalog;

import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.text.UnicodeTables;
import java.util.List;

/// The words of strings, as functions take them apart.
final class Substrings {
    private Substrings() {}

    static Op table(Site site, UnicodeTables table) {
        return site.graph().parameter(table.bytes());
    }

    static Op length(Value text) {
        return text.words().getLast();
    }

    /// The bytes in the first argument.
    static Op length(Site site) {
        return length(site.value(0));
    }

    /// Room for the first argument, some times over and with some more.
    static Op room(Site site, int times, int extra) {
        return site.call(Texts.class, "room", length(site), times, extra);
    }

    /// The first argument between two positions, which shares its bytes.
    static List<Op> part(Site site, Op start, Op end) {
        return List.of(
                site.word(0),
                site.call(Characters.class, "add", site.value(0).words().get(1), start),
                site.call(Characters.class, "between", start, end));
    }

    static Value head(Site site, Op end) {
        return Value.of(part(site, site.graph().constant(0), end), Op.TRUE);
    }

    static Value tail(Site site, Op start) {
        return Value.of(part(site, start, length(site)), Op.TRUE);
    }

    /// A string where a condition holds, and nothing elsewhere.
    static Value onlyIf(Site site, Op condition, Value text) {
        Op length = site.graph().select(condition, length(text), site.graph().constant(0));
        return Value.of(List.of(text.word(), text.words().get(1), length), Op.TRUE);
    }
}
