package io.broadhead.expr.catalog;

import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Evaluation;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// Two-word arithmetic against `BigDecimal`, on operands that crowd the edges of a word and of 38 digits.
class DecimalsTest {
    private static final int TRIALS = 5_000;

    private final Random random = new Random(38);

    private record Operand(BigDecimal value, DataType.Decimal type) {
        Expr expr() {
            return lit(Scalar.of(type, value));
        }
    }

    @Test
    void sumsAndProductsAreExactOrRaise() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand();
            Operand b = operand();
            assertExact(a.expr().add(b.expr()), a.value.add(b.value));
            assertExact(a.expr().sub(b.expr()), a.value.subtract(b.value));
            assertExact(a.expr().abs(), a.value.abs());
            if (a.type.scale() + b.type.scale() <= 38) {
                assertExact(a.expr().mul(b.expr()), a.value.multiply(b.value));
            }
        }
    }

    @Test
    void aCastKeepsTheValueOrRaises() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand();
            assertExact(a.expr().cast(operand().type), a.value);
        }
    }

    @Test
    void comparisonsSeeThroughScales() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand();
            Operand b = operand();
            int order = a.value.compareTo(b.value);
            assertThat(outcome(a.expr().lt(b.expr()))).isEqualTo("(bool " + (order < 0) + ")");
            assertThat(outcome(a.expr().eq(b.expr()))).isEqualTo("(bool " + (order == 0) + ")");
        }
    }

    @Test
    void aFloatIsWithinTwoUlpsAndNearestForFifteenDigits() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand();
            double nearest = a.value.doubleValue();
            double slack = a.value.precision() <= 15 && a.type.scale() <= 22 ? 0 : 2 * Math.ulp(nearest);
            Expr.Typed result = (Expr.Typed) Expr.parse(outcome(a.expr().cast(DataType.FLOAT64)));
            assertThat(result.value().asDouble()).as("%s", a).isCloseTo(nearest, within(slack));
        }
    }

    private static void assertExact(Expr expr, BigDecimal expected) {
        DataType.Decimal type = (DataType.Decimal) Evaluation.bind(expr).type();
        boolean fits = expected.stripTrailingZeros().scale() <= type.scale()
                && expected.abs().compareTo(BigDecimal.TEN.pow(type.precision() - type.scale())) < 0;
        assertThat(outcome(expr))
                .as("%s", expr)
                .startsWith(fits ? lit(Scalar.of(type, expected)).toSExpr() : "error: ");
    }

    /// The wide graph's result, having checked that the narrow graph agrees or asks for the wide one.
    private static String outcome(Expr expr) {
        Term term = Evaluation.bind(expr);
        String wide = Evaluation.show(Lowering.forAnyRow(term), term.type());
        Graph narrow = Graph.narrow();
        Value value = new Lowering(narrow, _ -> null).lower(term);
        if (!narrow.needsWide().isTrue()) {
            assertThat(Evaluation.show(value, term.type()))
                    .as("%s in 64 bits", expr)
                    .isEqualTo(wide);
        }
        return wide;
    }

    private Operand operand() {
        int precision = random.nextBoolean() ? List.of(18, 19, 38).get(random.nextInt(3)) : random.nextInt(1, 39);
        BigInteger unscaled = switch (random.nextInt(3)) {
            case 0 -> BigInteger.TWO.pow(List.of(0, 31, 63, 64, 126).get(random.nextInt(5)));
            case 1 -> BigInteger.TEN.pow(random.nextInt(precision + 1));
            default -> new BigInteger(random.nextInt(127), random);
        };
        unscaled = unscaled.add(BigInteger.valueOf(random.nextInt(-1, 2))).remainder(BigInteger.TEN.pow(precision));
        int scale = random.nextInt(precision + 1);
        return new Operand(
                new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), scale),
                new DataType.Decimal(precision, scale));
    }
}
