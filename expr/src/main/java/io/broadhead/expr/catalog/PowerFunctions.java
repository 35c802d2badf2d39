package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Powers;
import io.broadhead.expr.body.RealPowers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Powers, in a form that wraps and a form that raises, and roots.
final class PowerFunctions {
    private PowerFunctions() {}

    static List<ScalarFunction> all() {
        List<ScalarFunction> squareRoots = RealFunctions.withChecked(
                RealFunctions.of("sqrt", "The square root, or NaN below zero.", Floats.class),
                new RealFunctions.Domain(
                        0, Double.POSITIVE_INFINITY, "at least 0", _ -> "square root of negative number"));
        return List.of(
                power("power", "The power. Integers wrap.", false),
                power("power_checked", "The power. Decimals give f64, and integers take no negative exponent.", true),
                squareRoots.getFirst(),
                squareRoots.getLast(),
                RealFunctions.of("cbrt", "The cube root.", RealPowers.class),
                RealFunctions.of("hypot", "The square root of the sum of two squares.", 2, RealPowers.class, "hypot"));
    }

    private static ScalarFunction power(String name, String summary, boolean checked) {
        return ScalarFunction.of(
                        name,
                        summary,
                        TypeRule.integersElseFloats(2),
                        site -> site.type() instanceof DataType.Int type ? integer(site, type, checked) : real(site))
                .failing((term, operands) -> name + "(" + String.join(", ", operands) + ") "
                        + (operands.getLast().startsWith("-")
                                ? "is not an integer; cast the base to a float"
                                : "overflows " + term.type()));
    }

    private static Op integer(Site site, DataType.Int type, boolean checked) {
        if (site.call(Integers.class, "equal", site.word(1), 2L).isTrue()) {
            return ArithmeticFunctions.integer(site, type, "multiply", site.word(0), site.word(0), checked);
        }
        Op result = site.call(Powers.class, "power", site.word(0), site.word(1));
        if (type.signed()) {
            site.failIf(site.call(Integers.class, "less", site.word(1), 0L));
        }
        if (!checked) {
            return ArithmeticFunctions.wrap(site, type, result);
        }
        site.failIf(site.call(Powers.class, "powerOverflows", site.word(0), site.word(1), type.signed()));
        site.failIf(site.call(Integers.class, "outside", result, type.min(), type.max()));
        return result;
    }

    private static Op real(Site site) {
        Op exponent = FloatFunctions.widened(site, site.word(1));
        if (site.call(Floats.class, "equal", exponent, 2.0).isTrue()) {
            return site.call(Floats.class, "multiply", site.word(0), site.word(0));
        }
        return site.call(Floats.class, "equal", exponent, 0.5).isTrue()
                ? FloatFunctions.narrowed(site, site.call(RealPowers.class, "half", RealFunctions.operand(site, 0)))
                : RealFunctions.call(site, RealPowers.class, "power");
    }
}
