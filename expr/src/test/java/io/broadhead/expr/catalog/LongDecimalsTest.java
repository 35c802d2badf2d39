package io.broadhead.expr.catalog;

import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Evaluation;
import io.broadhead.expr.Expr;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// Arithmetic on 256 bits against `BigDecimal`, on operands that crowd the edges of each word and of 76 digits.
class LongDecimalsTest {
    private static final int TRIALS = "full".equals(System.getProperty("broadhead.depth")) ? 60_000 : 2_000;
    private static final CastOptions TRUNCATING = CastOptions.defaults().withAllowDecimalTruncate(true);

    private final Random random = new Random(76);

    private record Operand(BigDecimal value, DataType type) {
        Expr expr() {
            return lit(Scalar.of(type, value));
        }
    }

    @Test
    void sumsAndProductsAreExactOrRaise() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand(longType());
            Operand b = operand(anyType());
            assertExact(a.expr().add(b.expr()), a.value.add(b.value));
            assertExact(b.expr().sub(a.expr()), b.value.subtract(a.value));
            assertExact(a.expr().abs(), a.value.abs());
            assertExact(a.expr().neg(), a.value.negate());
            assertExact(a.expr().sign(), BigDecimal.valueOf(a.value.signum()));
            if (a.value.scale() + b.value.scale() <= 76) {
                assertExact(a.expr().mul(b.expr()), a.value.multiply(b.value));
            }
        }
    }

    @Test
    void quotientsRemaindersAndComparisonsAreExact() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand(longType());
            Operand b = operand(a.type);
            assertThat(value(a.expr().lt(b.expr()))).isEqualTo(a.value.compareTo(b.value) < 0);
            if (b.value.signum() == 0) {
                assertThat(value(a.expr().mod(b.expr()))).isNull();
                continue;
            }
            BigDecimal floor = a.value.divide(b.value, 0, RoundingMode.FLOOR);
            assertExact(a.expr().floorDiv(b.expr()), floor);
            assertExact(a.expr().mod(b.expr()), a.value.subtract(floor.multiply(b.value)));
            assertExact(a.expr().modulo(b.expr()), a.value.remainder(b.value));
        }
    }

    @Test
    void eachModeRoundsToDigitsFiguresMultiplesAndScales() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand(longType());
            RoundMode mode = RoundMode.values()[trial % RoundMode.values().length];
            int digits = random.nextInt(-90, 80);
            assertExact(a.expr().round(digits, mode), rounded(a.value, BigDecimal.valueOf(1, digits), mode));
            int figures = random.nextInt(1, 80);
            BigDecimal lastFigure = BigDecimal.valueOf(1, figures - a.value.precision() + a.value.scale());
            assertExact(a.expr().roundSigFigs(figures, mode), rounded(a.value, lastFigure, mode));
            int scale = random.nextInt(77);
            assertExact(a.expr().rescale(scale, mode), rounded(a.value, BigDecimal.valueOf(1, scale), mode));
            BigDecimal multiple = operand(a.type).value.abs();
            if (multiple.signum() > 0) {
                assertExact(
                        a.expr().roundToMultiple(new Operand(multiple, a.type).expr(), mode),
                        rounded(a.value, multiple, mode));
            }
        }
    }

    private static BigDecimal rounded(BigDecimal value, BigDecimal unit, RoundMode mode) {
        boolean negative = value.signum() < 0;
        boolean odd = value.divide(unit, 0, RoundingMode.DOWN).toBigInteger().testBit(0);
        RoundingMode jdks = switch (mode) {
            case DOWN -> RoundingMode.FLOOR;
            case UP -> RoundingMode.CEILING;
            case TOWARDS_ZERO -> RoundingMode.DOWN;
            case TOWARDS_INFINITY -> RoundingMode.UP;
            case HALF_DOWN -> negative ? RoundingMode.HALF_UP : RoundingMode.HALF_DOWN;
            case HALF_UP -> negative ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
            case HALF_TOWARDS_ZERO -> RoundingMode.HALF_DOWN;
            case HALF_TOWARDS_INFINITY -> RoundingMode.HALF_UP;
            case HALF_TO_EVEN -> RoundingMode.HALF_EVEN;
            case HALF_TO_ODD -> odd ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
        };
        return value.divide(unit, 0, jdks).multiply(unit);
    }

    @Test
    void aCastKeepsTheValueOrRaises() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand(longType());
            Operand b = operand(anyType());
            assertExact(a.expr().cast(b.type), a.value);
            assertExact(b.expr().cast(a.type), b.value);
            BigDecimal cut = a.value.setScale(b.value.scale(), RoundingMode.DOWN);
            assertExact(a.expr().cast(b.type, TRUNCATING), cut);
            assertThat(value(a.expr().cast(DataType.STRING))).isEqualTo(a.value.toPlainString());
            assertThat(value(a.expr().cast(DataType.BOOLEAN))).isEqualTo(a.value.signum() != 0);
            assertExact(lit(true).cast(a.type), BigDecimal.ONE);
            assertExact(lit(b.value.toString()).cast(a.type), b.value);
            if (!(b.type instanceof DataType.Int)) {
                assertExact(lit(a.value.toPlainString()).cast(b.type, TRUNCATING), cut);
            }
        }
    }

    @Test
    void castsToAndFromFloatsRoundOnce() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Operand a = operand(longType());
            double nearest = Double.parseDouble(a.value.toString());
            assertThat(value(a.expr().cast(DataType.FLOAT64))).as("%s", a).isEqualTo(nearest);
            assertThat(value(a.expr().cast(DataType.FLOAT32)))
                    .as("%s", a)
                    .isEqualTo(Float.parseFloat(a.value.toString()));
            double drawn = trial % 4 == 0 ? Double.longBitsToDouble(random.nextLong()) : nearest;
            DataType type = trial % 3 == 0 ? DataType.decimal(38, random.nextInt(39)) : longType();
            if (Double.isFinite(drawn)) {
                assertExact(
                        lit(drawn).cast(type),
                        new BigDecimal(drawn).setScale(DecimalDigits.of(type).scale(), RoundingMode.HALF_EVEN));
            }
        }
        for (double endless : new double[] {Double.NaN, Double.NEGATIVE_INFINITY}) {
            assertThat(Evaluation.evaluate(lit(endless).cast(longType()))).startsWith("error: cannot cast");
        }
    }

    @Test
    void aDecimalBesideAHalfGoesToTheNearerFloat() {
        DataType type = DataType.decimal256(76, 58);
        for (int trial = 0; trial < TRIALS; trial++) {
            double below = Math.scalb(1 + random.nextDouble(), random.nextInt(56));
            BigDecimal nudge = BigDecimal.valueOf(random.nextInt(-1, 2), 58);
            BigDecimal half = new BigDecimal(below)
                    .add(new BigDecimal(Math.ulp(below) / 2))
                    .add(nudge);
            assertThat(value(new Operand(half, type).expr().cast(DataType.FLOAT64)))
                    .isEqualTo(Double.parseDouble(half.toString()));
            half = new BigDecimal((float) below)
                    .add(new BigDecimal(Math.ulp((float) below) / 2))
                    .add(nudge);
            assertThat(value(new Operand(half, type).expr().cast(DataType.FLOAT32)))
                    .isEqualTo(Float.parseFloat(half.toString()));
        }
    }

    private static @Nullable Object value(Expr expr) {
        Term term = Evaluation.bind(expr);
        return Lowering.forAnyRow(term).known(term.type()).orElseThrow().value();
    }

    private static void assertExact(Expr expr, BigDecimal expected) {
        DataType type = Evaluation.bind(expr).type();
        DecimalDigits digits = DecimalDigits.of(type);
        boolean fits = expected.stripTrailingZeros().scale() <= digits.scale()
                && (type instanceof DataType.Int integer
                        ? integer.holds(expected.toBigInteger())
                        : expected.abs().compareTo(BigDecimal.TEN.pow(digits.whole())) < 0);
        if (fits) {
            assertThat(new BigDecimal(String.valueOf(value(expr))))
                    .as("%s", expr)
                    .isEqualByComparingTo(expected);
        } else {
            assertThat(Evaluation.evaluate(expr)).as("%s", expr).startsWith("error: ");
        }
    }

    private DataType longType() {
        int precision = random.nextBoolean() ? 76 : random.nextInt(39, 77);
        return DataType.decimal256(precision, random.nextInt(precision + 1));
    }

    private DataType anyType() {
        return switch (random.nextInt(4)) {
            case 0 -> DataType.INT64;
            case 1 -> DataType.decimal(38, random.nextInt(39));
            default -> longType();
        };
    }

    private Operand operand(DataType type) {
        DecimalDigits digits = DecimalDigits.of(type);
        int precision = type instanceof DataType.Int ? 18 : digits.whole() + digits.scale();
        BigInteger unscaled = switch (random.nextInt(4)) {
            case 0 -> BigInteger.TWO.pow(Math.max(64 * random.nextInt(4) - random.nextInt(2), 0));
            case 1 -> BigInteger.TEN.pow(random.nextInt(precision + 1));
            case 2 ->
                BigInteger.TEN.pow(random.nextInt(precision)).multiply(BigInteger.valueOf(5L * random.nextInt(9)));
            default -> new BigInteger(random.nextInt(256), random);
        };
        unscaled = unscaled.add(BigInteger.valueOf(random.nextInt(-1, 2))).remainder(BigInteger.TEN.pow(precision));
        return new Operand(new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), digits.scale()), type);
    }
}
