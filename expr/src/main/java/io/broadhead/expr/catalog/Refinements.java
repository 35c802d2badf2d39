package io.broadhead.expr.catalog;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.body.Binaries;
import io.broadhead.expr.body.Halves;
import io.broadhead.expr.body.Intervals;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// The last step of a cast to a refined type that has fewer values than its base.
final class Refinements {
    private Refinements() {}

    /// Takes words of the base type, and fails where the refined one lacks their value.
    static List<Op> narrow(Site site, List<Op> words) {
        Graph graph = site.graph();
        switch (Refined.core(site.declaredType())) {
            case Refined.Named.FLOAT16 -> {
                return List.of(half(site, words.getFirst()));
            }
            case Refined.Named.MONTHS ->
                site.failIf(graph.not(site.call(Intervals.class, "isMonths", words.toArray())));
            case Refined.Named.DAY_TIME ->
                site.failIf(graph.not(site.call(Intervals.class, "isDayTime", words.toArray())));
            case Refined.FixedBinary(int width) ->
                site.failIf(graph.not(site.call(Binaries.class, "hasLength", words.getLast(), width)));
            default -> {}
        }
        return words;
    }

    private static Op half(Site site, Op single) {
        Op value = FloatFunctions.widened(site, site.type(0) instanceof DataType.Floating ? site.word(0) : single);
        if (!Casts.allows(site, CastOptions.Loss.FLOAT_TRUNCATE)) {
            site.failIf(
                    site.call(Halves.class, site.type(0) instanceof DataType.Int ? "isInexact" : "overflows", value));
        }
        return site.call(Halves.class, "round", value);
    }
}
