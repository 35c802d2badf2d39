package io.broadhead.expr.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The transcendental bodies stay within the bounds that `docs/numbers.md` gives.
class AccuracyTest {
    private static final int TRIALS = "full".equals(System.getProperty("broadhead.depth")) ? 20_000 : 400;

    /// A function of one argument ignores its second.
    private record Claim(
            String name,
            double ulps,
            Function<Random, double[]> draw,
            DoubleBinaryOperator body,
            BinaryOperator<BigDecimal> truth) {}

    private static final List<Claim> CLAIMS = List.of(
            unary("exp", 1, r -> signed(r, 709), Exponentials::exp, Precise::exp),
            unary("expm1", 1.5, r -> signed(r, 709), Exponentials::expm1, Precise::expm1),
            unary("ln", 0.6, AccuracyTest::positive, Logarithms::ln, Precise::ln),
            unary(
                    "log2",
                    0.6,
                    AccuracyTest::positive,
                    Logarithms::log2,
                    x -> Precise.over(Precise.ln(x), Precise.ln(BigDecimal.TWO))),
            unary(
                    "log10",
                    0.6,
                    AccuracyTest::positive,
                    Logarithms::log10,
                    x -> Precise.over(Precise.ln(x), Precise.ln(BigDecimal.TEN))),
            unary(
                    "log1p",
                    0.6,
                    r -> r.nextBoolean() ? signed(r, 1) : positive(r),
                    Logarithms::log1p,
                    x -> Precise.ln(x.add(BigDecimal.ONE))),
            new Claim(
                    "power",
                    1,
                    AccuracyTest::finitePower,
                    RealPowers::power,
                    (x, y) -> Precise.exp(Precise.ln(x).multiply(y, Precise.DIGITS))),
            unary(
                    "cbrt",
                    0.6,
                    AccuracyTest::positive,
                    RealPowers::cbrt,
                    x -> Precise.exp(Precise.over(Precise.ln(x), BigDecimal.valueOf(3)))),
            new Claim(
                    "hypot",
                    1.5,
                    AccuracyTest::point,
                    RealPowers::hypot,
                    (x, y) -> Precise.sqrt(x.pow(2).add(y.pow(2), Precise.DIGITS))),
            unary("sin", 0.6, AccuracyTest::angle, Trigonometry::sin, Precise::sin),
            unary("cos", 0.6, AccuracyTest::angle, Trigonometry::cos, Precise::cos),
            unary(
                    "tan",
                    0.6,
                    AccuracyTest::angle,
                    Trigonometry::tan,
                    x -> Precise.over(Precise.sin(x), Precise.cos(x))),
            unary(
                    "cot",
                    0.6,
                    AccuracyTest::angle,
                    Trigonometry::cot,
                    x -> Precise.over(Precise.cos(x), Precise.sin(x))),
            unary("asin", 2.5, r -> signed(r, 1), Angles::asin, x -> Precise.atan2(x, otherSide(x))),
            unary("acos", 2.5, r -> signed(r, 1), Angles::acos, x -> Precise.atan2(otherSide(x), x)),
            unary("atan", 1.5, r -> signed(r, 100), Angles::atan, x -> Precise.atan2(x, BigDecimal.ONE)),
            new Claim("atan2", 1.5, AccuracyTest::point, Angles::atan2, Precise::atan2),
            unary("sinh", 2.5, r -> signed(r, 710), Hyperbolics::sinh, AccuracyTest::sinh),
            unary("cosh", 1.5, r -> signed(r, 710), Hyperbolics::cosh, AccuracyTest::cosh),
            unary("tanh", 2.5, r -> signed(r, 30), Hyperbolics::tanh, x -> Precise.over(sinh(x), cosh(x))),
            unary(
                    "asinh",
                    2.5,
                    r -> r.nextBoolean() ? Math.abs(signed(r, 4)) : Math.scalb(1 + r.nextDouble(), r.nextInt(1000)),
                    Hyperbolics::asinh,
                    x -> Precise.ln(x.add(Precise.sqrt(x.pow(2).add(BigDecimal.ONE))))),
            unary(
                    "acosh",
                    2.5,
                    r -> 1 + 0x1p-52 + Math.abs(signed(r, r.nextBoolean() ? 4 : 1e12)),
                    Hyperbolics::acosh,
                    x -> Precise.ln(x.add(Precise.sqrt(x.pow(2).subtract(BigDecimal.ONE))))),
            unary(
                    "atanh",
                    2.5,
                    r -> signed(r, 1),
                    Hyperbolics::atanh,
                    x -> Precise.ln(Precise.over(BigDecimal.ONE.add(x), BigDecimal.ONE.subtract(x)))
                            .divide(BigDecimal.TWO)));

    private static Claim unary(
            String name,
            double ulps,
            ToDoubleFunction<Random> draw,
            DoubleUnaryOperator body,
            UnaryOperator<BigDecimal> truth) {
        return new Claim(
                name,
                ulps,
                r -> new double[] {draw.applyAsDouble(r), 0},
                (x, _) -> body.applyAsDouble(x),
                (x, _) -> truth.apply(x));
    }

    @TestFactory
    Stream<DynamicTest> staysWithinItsBound() {
        return CLAIMS.stream()
                .map(claim -> dynamicTest(claim.name, () -> {
                    Random random = new Random(claim.name.hashCode());
                    for (int trial = 0; trial < TRIALS; trial++) {
                        double[] at = claim.draw.apply(random);
                        BigDecimal truth = claim.truth.apply(new BigDecimal(at[0]), new BigDecimal(at[1]));
                        BigDecimal error =
                                new BigDecimal(claim.body.applyAsDouble(at[0], at[1])).subtract(truth, Precise.DIGITS);
                        double ulps = Precise.over(error.abs(), new BigDecimal(Math.ulp(truth.doubleValue())))
                                .doubleValue();
                        assertThat(ulps)
                                .as("%s(%s, %s)", claim.name, at[0], at[1])
                                .isLessThan(claim.ulps);
                    }
                }));
    }

    /// These have the most leading zeros of any floats once whole quarter turns are taken off.
    @ParameterizedTest
    @ValueSource(
            doubles = {
                0x1.6ac5b262ca1ffp849,
                0x1.6c6cbc45dc8dep5,
                0x1.b951f1572eba5p23,
                Math.PI,
                Math.PI / 2,
                1e22,
                Double.MAX_VALUE
            })
    void anglesBesideAQuarterTurnKeepTheirDigits(double angle) {
        assertThat(Trigonometry.sin(angle))
                .isEqualTo(Precise.sin(new BigDecimal(angle)).doubleValue());
        assertThat(Trigonometry.cos(angle))
                .isEqualTo(Precise.cos(new BigDecimal(angle)).doubleValue());
    }

    @Test
    void aResultThatIsAFloatIsExact() {
        for (int n = -1074; n <= 1023; n++) {
            assertThat(Logarithms.log2(Math.scalb(1.0, n))).isEqualTo(n);
            assertThat(RealPowers.power(2, n)).isEqualTo(Math.scalb(1.0, n));
        }
        for (int n = -307; n <= 308; n++) {
            double power = Double.parseDouble("1e" + n);
            assertThat(Logarithms.log10(power)).isEqualTo(n);
            assertThat(Rounding.wholeDigits(power)).as("1e%d", n).isEqualTo(n + 1);
            assertThat(Rounding.wholeDigits(Math.nextDown(power)))
                    .as("below 1e%d", n)
                    .isEqualTo(n);
        }
        for (long n = -2000; n <= 2000; n++) {
            assertThat(RealPowers.cbrt((double) (n * n * n))).isEqualTo((double) n);
            assertThat(RealPowers.power((double) n, 3)).isEqualTo((double) (n * n * n));
            assertThat(RealPowers.hypot(3.0 * (double) n, 4.0 * (double) n)).isEqualTo(5.0 * (double) Math.abs(n));
        }
    }

    /// Java's table of special values is IEEE 754's, but for the powers of 1 and -1.
    @Test
    void zerosInfinitiesAndNansFollowTheJdk() {
        double[] values = DoubleStream.of(
                        0, Double.MIN_VALUE, 0.5, 1, 2, 3, 1e16, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN)
                .flatMap(x -> DoubleStream.of(x, -x))
                .toArray();
        for (double x : values) {
            for (double y : values) {
                boolean one = x == 1 || (x == -1 && Double.isInfinite(y));
                assertAlike("power", x, y, RealPowers.power(x, y), one ? 1 : StrictMath.pow(x, y));
                assertAlike("atan2", x, y, Angles.atan2(x, y), StrictMath.atan2(x, y));
                assertAlike("hypot", x, y, RealPowers.hypot(x, y), StrictMath.hypot(x, y));
                assertThat((Object) Floats.remainder(x, y)).as("%s %% %s", x, y).isEqualTo(x % y);
            }
        }
    }

    private static void assertAlike(String name, double x, double y, double actual, double expected) {
        boolean special = !Double.isFinite(expected) || expected == 0;
        assertThat(
                        special
                                ? Double.compare(actual, expected) == 0
                                : Math.abs(actual - expected) <= 2 * Math.ulp(expected))
                .as("%s(%s, %s) is %s, not %s", name, x, y, expected, actual)
                .isTrue();
    }

    /// Uniform up to `most`, or spread over the 40 binades below it.
    private static double signed(Random random, double most) {
        return Math.scalb(
                random.nextDouble(-most, most),
                random.nextBoolean() ? 0 : -random.nextInt(random.nextBoolean() ? 16 : 40));
    }

    /// Near 1, or of any exponent.
    private static double positive(Random random) {
        return random.nextBoolean()
                ? 1 + signed(random, 0.5)
                : Math.scalb(1 + random.nextDouble(), random.nextInt(-1074, 1024));
    }

    private static double angle(Random random) {
        return random.nextInt(4) == 0
                ? Math.scalb(random.nextDouble(-1, 1), random.nextInt(1024))
                : signed(random, random.nextBoolean() ? 7 : 0x1p31);
    }

    private static double[] finitePower(Random random) {
        double base = positive(random);
        return new double[] {base, base == 1 ? 2 : random.nextDouble(-744, 709) / Math.log(base)};
    }

    private static double[] point(Random random) {
        int exponent = random.nextBoolean() ? 0 : random.nextInt(-1020, 1023);
        return new double[] {Math.scalb(signed(random, 1), exponent), Math.scalb(signed(random, 1), exponent)};
    }

    private static BigDecimal otherSide(BigDecimal x) {
        return Precise.sqrt(BigDecimal.ONE.subtract(x.pow(2)));
    }

    private static BigDecimal sinh(BigDecimal x) {
        return Precise.exp(x).subtract(Precise.exp(x.negate()), Precise.DIGITS).divide(BigDecimal.TWO);
    }

    private static BigDecimal cosh(BigDecimal x) {
        return Precise.exp(x).add(Precise.exp(x.negate()), Precise.DIGITS).divide(BigDecimal.TWO);
    }
}
