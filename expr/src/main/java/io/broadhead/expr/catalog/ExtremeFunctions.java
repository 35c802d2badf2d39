package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Choices;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.List;
import java.util.stream.Stream;

/// The least or the greatest of a row's values, and values kept within bounds.
final class ExtremeFunctions {
    private static final String ORDERED = "numbers, strings, Booleans or times, all of one kind";
    private static final Option SKIP_NULLS = Option.flag("skip_nulls", true);

    private ExtremeFunctions() {}

    static List<ScalarFunction> all() {
        TypeRule many = ordered(1).orMore().andOptions(1);
        return List.of(
                ScalarFunction.ofWords(
                                "min_element_wise",
                                "The least value. NaN counts only where there is no number.",
                                many,
                                site -> extreme(site, false))
                        .ownNulls()
                        .options(SKIP_NULLS),
                ScalarFunction.ofWords(
                                "max_element_wise",
                                "The greatest value. NaN counts only where there is no number.",
                                many,
                                site -> extreme(site, true))
                        .ownNulls()
                        .options(SKIP_NULLS),
                ScalarFunction.ofWords(
                                "clip",
                                "The value, or the lower or upper bound that it passes. A null is no bound.",
                                ordered(3),
                                ExtremeFunctions::clip)
                        .ownNulls());
    }

    private static TypeRule ordered(int arity) {
        return TypeRule.common(
                ORDERED,
                arity,
                DataType.INT64,
                type -> !(type instanceof DataType.Nested) && !type.equals(DataType.INTERVAL));
    }

    private static List<Op> extreme(Site site, boolean greatest) {
        Graph graph = site.graph();
        boolean skipNulls = site.options().flag(SKIP_NULLS.name());
        List<Op> best = site.value(0).words();
        Op valid = site.value(0).valid();
        for (int i = 1; i < site.arity() - 1; i++) {
            Value next = site.value(i);
            List<Op> kept = skipNulls ? ChoiceFunctions.select(site, valid, best, next.words()) : best;
            List<Op> offered =
                    skipNulls ? ChoiceFunctions.select(site, next.valid(), next.words(), kept) : next.words();
            best = better(site, kept, offered, greatest);
            valid = skipNulls ? graph.or(valid, next.valid()) : graph.and(valid, next.valid());
        }
        site.validOnlyIf(valid);
        return best;
    }

    private static List<Op> better(Site site, List<Op> a, List<Op> b, boolean greatest) {
        if (site.type() instanceof DataType.Floating) {
            return List.of(FloatFunctions.narrowed(
                    site,
                    site.call(
                            Choices.class,
                            greatest ? "greatest" : "least",
                            FloatFunctions.widened(site, a.getFirst()),
                            FloatFunctions.widened(site, b.getFirst()))));
        }
        return ChoiceFunctions.select(site, greatest ? less(site, a, b) : less(site, b, a), b, a);
    }

    private static List<Op> clip(Site site) {
        Graph graph = site.graph();
        List<Op> value = site.value(0).words();
        Value low = site.value(1);
        Value high = site.value(2);
        site.validOnlyIf(site.value(0).valid());
        List<Op> capped = ChoiceFunctions.select(
                site, graph.and(high.valid(), less(site, high.words(), value)), high.words(), value);
        return ChoiceFunctions.select(
                site, graph.and(low.valid(), less(site, value, low.words())), low.words(), capped);
    }

    /// Compares two values of the result's type.
    private static Op less(Site site, List<Op> a, List<Op> b) {
        Object[] both = Stream.concat(a.stream(), b.stream()).toArray();
        return switch (a.getFirst().lane()) {
            case BOOL -> site.graph().and(site.graph().not(a.getFirst()), b.getFirst());
            case F32, F64 ->
                site.call(
                        Floats.class,
                        "less",
                        FloatFunctions.widened(site, a.getFirst()),
                        FloatFunctions.widened(site, b.getFirst()));
            case BYTES -> site.call(Strings.class, "less", both);
            case I32, I64, OBJECT ->
                a.size() == 2 && site.graph().isWide()
                        ? site.call(Wide.class, "less", both)
                        : site.call(
                                Integers.class,
                                site.type().equals(DataType.UINT64) ? "lessUnsigned" : "less",
                                a.getFirst(),
                                b.getFirst());
        };
    }
}
