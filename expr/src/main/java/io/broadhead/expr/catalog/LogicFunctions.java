package io.broadhead.expr.catalog;

import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Boolean logic, both the kind that propagates null and Kleene's.
final class LogicFunctions {
    private LogicFunctions() {}

    static List<ScalarFunction> all() {
        TypeRule pair = TypeRule.booleans(2);
        return List.of(
                ScalarFunction.of("and", "Both.", pair, site -> site.graph().and(site.word(0), site.word(1))),
                ScalarFunction.of("or", "Either.", pair, site -> site.graph().or(site.word(0), site.word(1))),
                ScalarFunction.of(
                                "not",
                                "The opposite.",
                                TypeRule.booleans(1),
                                site -> site.graph().not(site.word(0)))
                        .alias("invert"),
                ScalarFunction.of(
                                "and_kleene",
                                "Both. False beside null is false.",
                                pair,
                                site -> kleene(site, false, false))
                        .ownNulls(),
                ScalarFunction.of(
                                "or_kleene",
                                "Either. True beside null is true.",
                                pair,
                                site -> kleene(site, true, true))
                        .ownNulls(),
                ScalarFunction.of(
                        "xor",
                        "One but not the other.",
                        pair,
                        site -> site.graph().select(site.word(0), site.graph().not(site.word(1)), site.word(1))),
                ScalarFunction.of(
                        "and_not",
                        "The first and not the second.",
                        pair,
                        site -> site.graph().and(site.word(0), site.graph().not(site.word(1)))),
                ScalarFunction.of(
                                "and_not_kleene",
                                "The first and not the second. Either side can make it false beside a null.",
                                pair,
                                site -> kleene(site, false, true))
                        .ownNulls());
    }

    /// @param decisive the value of the left side that settles the result, which is then that value
    /// @param right the value of the right side that does the same
    private static Op kleene(Site site, boolean decisive, boolean right) {
        Graph graph = site.graph();
        Op left = is(site, 0, decisive);
        Op settled = graph.or(left, is(site, 1, right));
        site.usedOnlyIf(1, graph.not(left));
        site.validOnlyIf(
                graph.or(settled, graph.and(site.value(0).valid(), site.value(1).valid())));
        return decisive ? settled : graph.not(settled);
    }

    private static Op is(Site site, int argument, boolean value) {
        Graph graph = site.graph();
        return graph.and(site.value(argument).valid(), value ? site.word(argument) : graph.not(site.word(argument)));
    }
}
