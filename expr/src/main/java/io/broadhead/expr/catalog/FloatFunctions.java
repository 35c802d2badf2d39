package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Roots, exponentials and the classes of floats.
final class FloatFunctions {
    private static final TypeRule TEST = TypeRule.asFloats(1).giving(DataType.BOOLEAN);

    private FloatFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                real("sqrt", "The square root, or NaN below zero."),
                real("exp", "The exponential, within 1 ulp."),
                real("ln", "The natural logarithm, within 1 ulp; NaN below zero."),
                ScalarFunction.of(
                        "is_nan",
                        "Whether the value is NaN.",
                        TEST,
                        site -> site.call(Floats.class, "isNaN", widened(site, site.word(0)))),
                ScalarFunction.of(
                        "signbit",
                        "Whether the sign is negative, as it is in `-0.0`.",
                        TEST,
                        site -> site.call(Floats.class, "signBit", site.word(0))));
    }

    private static ScalarFunction real(String name, String summary) {
        return ScalarFunction.of(name, summary, TypeRule.asFloats(1), site -> inFloat64(site, name, site.word(0)));
    }

    /// Applies a Float64 body to a float of either width.
    static Op inFloat64(Site site, String body, Op operand) {
        return narrowed(site, site.call(Floats.class, body, widened(site, operand)));
    }

    /// A Float64 in the width of the function's result.
    static Op narrowed(Site site, Op result) {
        return site.type().equals(DataType.FLOAT32) ? site.call(Conversions.class, "narrow", result) : result;
    }

    static Op widened(Site site, Op operand) {
        return operand.lane() == Lane.F32 ? site.call(Conversions.class, "widen", operand) : operand;
    }
}
