package io.broadhead.expr.catalog;

import io.broadhead.expr.body.Exponentials;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Logarithms;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;
import java.util.stream.Stream;

/// Exponentials and logarithms.
final class ExponentialFunctions {
    private ExponentialFunctions() {}

    static List<ScalarFunction> all() {
        RealFunctions.Domain positive = above(0);
        return Stream.of(
                        List.of(
                                RealFunctions.of("exp", "The exponential.", Exponentials.class),
                                RealFunctions.of("expm1", "`exp(x) - 1`, accurate near zero.", Exponentials.class)),
                        RealFunctions.withChecked(
                                RealFunctions.of("ln", "The natural logarithm, or NaN below zero.", Logarithms.class),
                                positive),
                        RealFunctions.withChecked(
                                RealFunctions.of("log2", "The logarithm to base 2.", Logarithms.class), positive),
                        RealFunctions.withChecked(
                                RealFunctions.of("log10", "The logarithm to base 10.", Logarithms.class), positive),
                        RealFunctions.withChecked(
                                RealFunctions.of("log1p", "`ln(1 + x)`, accurate near zero.", Logarithms.class),
                                above(-1)),
                        RealFunctions.withChecked(
                                ScalarFunction.of(
                                        "logb",
                                        "The logarithm to a base, as `ln(x) / ln(base)`.",
                                        TypeRule.asFloats(2),
                                        ExponentialFunctions::toBase),
                                positive))
                .flatMap(List::stream)
                .toList();
    }

    private static RealFunctions.Domain above(int pole) {
        return new RealFunctions.Domain(
                Math.nextUp((double) pole),
                Double.POSITIVE_INFINITY,
                "above " + pole,
                operands -> operands.contains(pole + ".0") || (pole == 0 && operands.contains("-0.0"))
                        ? "logarithm of zero"
                        : "logarithm of negative number");
    }

    private static Op toBase(Site site) {
        Op value = site.call(Logarithms.class, "ln", RealFunctions.operand(site, 0));
        Op base = site.call(Logarithms.class, "ln", RealFunctions.operand(site, 1));
        return FloatFunctions.narrowed(site, site.call(Floats.class, "divide", value, base));
    }
}
