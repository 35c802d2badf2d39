package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.LibraryMath;
import io.broadhead.expr.body.Powers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Powers, in a form that wraps and a form that raises.
final class PowerFunctions {
    private PowerFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                power("power", "The power. Integers wrap.", false),
                power(
                        "power_checked",
                        "The power, within 1 ulp for floats. Decimals give f64, and integers take no negative exponent.",
                        true));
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
        return FloatFunctions.narrowed(
                site, site.call(LibraryMath.class, "power", FloatFunctions.widened(site, site.word(0)), exponent));
    }
}
