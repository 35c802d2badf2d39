package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Lengths and parts of strings. A part shares its string's bytes.
final class SubstringFunctions {
    private static final TypeRule LENGTH = TypeRule.strings(1).giving(DataType.INT32);
    private static final TypeRule END = TypeRule.strings(1).andCounts(1, "a string and an integer");

    private SubstringFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                        "utf8_length",
                        "The number of code points.",
                        LENGTH,
                        site -> site.call(Characters.class, "count", site.value(0))),
                ScalarFunction.of(
                        "binary_length",
                        "The number of bytes in UTF-8.",
                        LENGTH,
                        site -> site.call(Characters.class, "bytes", length(site))),
                ScalarFunction.ofWords(
                                "str_slice",
                                "The code points from an offset, which counts from the end if negative, up to a length. A null length takes the rest.",
                                TypeRule.strings(1).andCounts(2, "a string and two integers"),
                                SubstringFunctions::slice)
                        .ownNulls()
                        .failing((_, operands) -> "a slice cannot have the negative length " + operands.getLast()),
                ScalarFunction.ofWords(
                        "str_head",
                        "The first n code points, or all but the last -n.",
                        END,
                        site -> part(site, site.graph().constant(0), locate(site, "position"))),
                ScalarFunction.ofWords(
                        "str_tail",
                        "The last n code points, or all but the first -n.",
                        END,
                        site -> part(site, locate(site, "tailStart"), length(site))));
    }

    private static List<Op> slice(Site site) {
        Graph graph = site.graph();
        Op limited = site.value(2).valid();
        site.validOnlyIf(graph.and(site.value(0).valid(), site.value(1).valid()));
        site.failIf(graph.and(limited, site.call(Integers.class, "less", site.word(2), 0L)));
        Op end = site.call(Characters.class, "sliceEnd", site.value(0), site.word(1), site.word(2));
        return part(site, locate(site, "position"), graph.select(limited, end, length(site)));
    }

    private static Op locate(Site site, String body) {
        return site.call(Characters.class, body, site.value(0), site.word(1));
    }

    private static Op length(Site site) {
        return site.value(0).words().getLast();
    }

    private static List<Op> part(Site site, Op start, Op end) {
        return List.of(
                site.word(0),
                site.call(Characters.class, "add", site.value(0).words().get(1), start),
                site.call(Characters.class, "between", start, end));
    }
}
