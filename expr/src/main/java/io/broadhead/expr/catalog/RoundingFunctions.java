package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.LibraryMath;
import io.broadhead.expr.body.Rounding;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Rounding. The result keeps its operand's type, and so a decimal's scale.
final class RoundingFunctions {
    private RoundingFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                whole("round", "The nearest whole number, with halves away from zero.", false),
                whole("round_half_to_even", "The nearest whole number, with halves to even.", true),
                ScalarFunction.ofWords(
                        "round_binary",
                        "The nearest number with so many digits after the point, with halves to even.",
                        TypeRule.number().andCounts(1, "a number and an integer"),
                        site -> site.type() instanceof DataType.Floating
                                ? List.of(real(site))
                                : exact(site, site.word(1), true)));
    }

    private static ScalarFunction whole(String name, String summary, boolean halfEven) {
        return ScalarFunction.ofWords(
                name,
                summary,
                TypeRule.number(),
                site -> site.type() instanceof DataType.Floating
                        ? List.of(FloatFunctions.inFloat64(
                                site, halfEven ? "roundHalfEven" : "roundHalfAway", site.word(0)))
                        : exact(site, site.graph().constant(0L), halfEven));
    }

    private static Op real(Site site) {
        Op value = FloatFunctions.widened(site, site.word(0));
        Op digits = site.word(1);
        Op result = FloatFunctions.narrowed(
                site, site.call(Rounding.class, "real", value, digits, site.call(Rounding.class, "factor", digits)));
        site.failIf(site.graph()
                .and(
                        site.call(Integers.class, "less", digits, 0L),
                        site.call(Rounding.class, "becameInfinite", value, FloatFunctions.widened(site, result))));
        return result;
    }

    private static List<Op> exact(Site site, Op digits, boolean halfEven) {
        DataType.Decimal decimal = Promotion.asDecimal(site.type());
        Op places = site.call(Rounding.class, "places", digits, (long) decimal.scale());
        if (site.call(Integers.class, "equal", places, 0L).isTrue()) {
            return site.value(0).words();
        }
        boolean twoWords = site.value(0).words().size() == 2;
        if (twoWords && site.graph().isWide()) {
            return TextCasts.decimal(
                    site, site.call(LibraryMath.class, "round", site.value(0), places, halfEven, decimal.precision()));
        }
        boolean signed = !(site.type() instanceof DataType.Int integer) || integer.signed();
        Op unit = site.call(Rounding.class, "unit", places);
        Op result = site.call(Rounding.class, "integer", site.word(0), signed, unit, halfEven);
        Op overflows = site.call(Rounding.class, "integerOverflows", site.word(0), signed, unit, halfEven);
        if (twoWords) {
            site.graph().widenIf(overflows);
            return List.of(result, site.call(Wide.class, "signOf", result));
        }
        long max = site.type() instanceof DataType.Int integer
                ? integer.max()
                : Math.powExact(10L, decimal.precision()) - 1;
        long min = site.type() instanceof DataType.Int integer ? integer.min() : -max;
        site.failIf(site.graph().or(overflows, site.call(Integers.class, "outside", result, min, max)));
        return List.of(result);
    }
}
