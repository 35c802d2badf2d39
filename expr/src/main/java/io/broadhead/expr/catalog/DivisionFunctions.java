package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// The kinds of division. An integer divisor of zero gives null.
final class DivisionFunctions {

    private DivisionFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                        "div",
                        "The quotient. Integers truncate and wrap, and give null for a divisor of zero. Decimals give f64.",
                        TypeRule.integersElseFloats(2),
                        site -> site.type() instanceof DataType.Int type
                                ? ArithmeticFunctions.wrap(site, type, quotient(site, type, "divide"))
                                : real(site)),
                ScalarFunction.of(
                        "true_divide", "The quotient as a float.", TypeRule.asFloats(2), DivisionFunctions::real),
                ScalarFunction.of(
                        "floor_divide",
                        "The quotient rounded down. Integers give null for a divisor of zero.",
                        TypeRule.integersOrFloats(2),
                        DivisionFunctions::floorDivide),
                ScalarFunction.of(
                        "floor_mod",
                        "What `floor_divide` leaves, with the divisor's sign.",
                        TypeRule.integersOrFloats(2),
                        DivisionFunctions::floorMod));
    }

    private static Op real(Site site) {
        return site.call(Floats.class, "divide", site.word(0), site.word(1));
    }

    private static Op quotient(Site site, DataType.Int type, String signedBody) {
        site.validOnlyIf(site.graph().not(site.call(Integers.class, "equal", site.word(1), 0L)));
        return site.call(Integers.class, type.signed() ? signedBody : "divideUnsigned", site.word(0), site.word(1));
    }

    private static Op floorDivide(Site site) {
        if (!(site.type() instanceof DataType.Int type)) {
            return FloatFunctions.inFloat64(site, "floor", real(site));
        }
        if (type.signed()) {
            site.failIf(site.graph()
                    .and(
                            site.call(Integers.class, "equal", site.word(0), type.min()),
                            site.call(Integers.class, "equal", site.word(1), -1L)));
        }
        return quotient(site, type, "floorDivide");
    }

    private static Op floorMod(Site site) {
        Class<?> bodies = site.type() instanceof DataType.Int ? Integers.class : Floats.class;
        Op times = site.type() instanceof DataType.Int type ? quotient(site, type, "floorDivide") : floorDivide(site);
        return site.call(bodies, "subtract", site.word(0), site.call(bodies, "multiply", times, site.word(1)));
    }
}
