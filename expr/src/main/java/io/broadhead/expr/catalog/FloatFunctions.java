package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// The classes of floats.
final class FloatFunctions {
    private static final TypeRule TEST = TypeRule.asFloats(1).giving(DataType.BOOLEAN);

    private FloatFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                test("is_nan", "Whether the value is NaN.", "isNaN"),
                test("is_finite", "Whether the value is neither infinite nor NaN.", "isFinite"),
                test("is_inf", "Whether the value is infinite.", "isInfinite"),
                ScalarFunction.of(
                        "signbit",
                        "Whether the sign is negative, as it is in `-0.0`.",
                        TEST,
                        site -> site.call(Floats.class, "signBit", site.word(0))));
    }

    private static ScalarFunction test(String name, String summary, String body) {
        return ScalarFunction.of(name, summary, TEST, site -> RealFunctions.call(site, Floats.class, body));
    }

    /// A Float64 in the width of the function's result.
    static Op narrowed(Site site, Op result) {
        return site.type().equals(DataType.FLOAT32) ? site.call(Conversions.class, "narrow", result) : result;
    }

    static Op widened(Site site, Op operand) {
        return operand.lane() == Lane.F32 ? site.call(Conversions.class, "widen", operand) : operand;
    }
}
