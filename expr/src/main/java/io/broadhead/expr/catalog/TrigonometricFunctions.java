package io.broadhead.expr.catalog;

import io.broadhead.expr.body.Angles;
import io.broadhead.expr.body.Hyperbolics;
import io.broadhead.expr.body.Trigonometry;
import java.util.List;
import java.util.stream.Stream;

/// The circular and hyperbolic functions, and their inverses. Angles are in radians.
final class TrigonometricFunctions {
    private TrigonometricFunctions() {}

    static List<ScalarFunction> all() {
        RealFunctions.Domain finite = RealFunctions.Domain.of(-Double.MAX_VALUE, Double.MAX_VALUE, "finite");
        RealFunctions.Domain unit = RealFunctions.Domain.of(-1, 1, "from -1 to 1");
        return Stream.of(
                        RealFunctions.withChecked(
                                RealFunctions.of("sin", "The sine of an angle in radians.", Trigonometry.class),
                                finite),
                        RealFunctions.withChecked(RealFunctions.of("cos", "The cosine.", Trigonometry.class), finite),
                        RealFunctions.withChecked(RealFunctions.of("tan", "The tangent.", Trigonometry.class), finite),
                        List.of(RealFunctions.of("cot", "The cotangent.", Trigonometry.class)),
                        RealFunctions.withChecked(
                                RealFunctions.of("asin", "The angle with this sine, from -pi/2 to pi/2.", Angles.class),
                                unit),
                        RealFunctions.withChecked(
                                RealFunctions.of("acos", "The angle with this cosine, from 0 to pi.", Angles.class),
                                unit),
                        List.of(
                                RealFunctions.of(
                                        "atan", "The angle with this tangent, from -pi/2 to pi/2.", Angles.class),
                                RealFunctions.of(
                                        "atan2",
                                        "The angle of a point, given y and then x, from -pi to pi.",
                                        2,
                                        Angles.class,
                                        "atan2"),
                                RealFunctions.of("degrees", "Radians as degrees.", Trigonometry.class),
                                RealFunctions.of("radians", "Degrees as radians.", Trigonometry.class),
                                RealFunctions.of("sinh", "The hyperbolic sine.", Hyperbolics.class),
                                RealFunctions.of("cosh", "The hyperbolic cosine.", Hyperbolics.class),
                                RealFunctions.of("tanh", "The hyperbolic tangent.", Hyperbolics.class),
                                RealFunctions.of("asinh", "The inverse of `sinh`.", Hyperbolics.class)),
                        RealFunctions.withChecked(
                                RealFunctions.of("acosh", "The inverse of `cosh`.", Hyperbolics.class),
                                RealFunctions.Domain.of(1, Double.POSITIVE_INFINITY, "at least 1")),
                        RealFunctions.withChecked(
                                RealFunctions.of("atanh", "The inverse of `tanh`.", Hyperbolics.class),
                                RealFunctions.Domain.of(
                                        Math.nextUp(-1.0), Math.nextDown(1.0), "strictly between -1 and 1")))
                .flatMap(List::stream)
                .toList();
    }
}
