package io.broadhead.expr.body;

import static io.broadhead.expr.Exprs.lit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Evaluation;
import io.broadhead.expr.scalar.Words;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BodiesTest {
    /// Powers of two, their neighbours and their negatives: where carries, signs and ties happen.
    private static final long[] EDGES = IntStream.of(0, 1, 10, 11, 24, 31, 32, 39, 53, 62, 63)
            .mapToLong(bit -> 1L << bit)
            .flatMap(power ->
                    LongStream.of(power - 1, power, power + 1, Long.MIN_VALUE + power, Long.MIN_VALUE + power + 1))
            .flatMap(value -> LongStream.of(value, -value))
            .distinct()
            .toArray();

    @Test
    void overflowIsFlaggedExactlyWhenTheTrueResultDoesNotFit() {
        for (long a : EDGES) {
            for (long b : EDGES) {
                assertThat(List.of(
                                Integers.addOverflows(a, b),
                                Integers.subtractOverflows(a, b),
                                Integers.multiplyOverflows(a, b)))
                        .as("%d and %d", a, b)
                        .isEqualTo(results(BigInteger.valueOf(a), BigInteger.valueOf(b)).stream()
                                .map(result -> result.bitLength() > 63)
                                .toList());
                assertThat(List.of(
                                Integers.addOverflowsUnsigned(a, b),
                                Integers.subtractOverflowsUnsigned(a, b),
                                Integers.multiplyOverflowsUnsigned(a, b)))
                        .as("unsigned %d and %d", a, b)
                        .isEqualTo(results(Words.join(a, 0), Words.join(b, 0)).stream()
                                .map(result -> result.signum() < 0 || result.bitLength() > 64)
                                .toList());
            }
        }
    }

    private static List<BigInteger> results(BigInteger a, BigInteger b) {
        return List.of(a.add(b), a.subtract(b), a.multiply(b));
    }

    @Test
    void floorDivisionMatchesTheJdkAndNeverThrows() {
        for (long a : EDGES) {
            for (long b : EDGES) {
                long quotient = Integers.floorDivide(a, b);
                if (b != 0) {
                    assertThat(quotient).isEqualTo(Math.floorDiv(a, b));
                }
            }
        }
    }

    @Test
    void divisionByALiteralMatchesTheJdk() {
        for (long divisor : LongStream.concat(LongStream.of(EDGES), LongStream.of(7, 10, 1000))
                .filter(b -> b > 0)
                .toArray()) {
            long last = Long.MAX_VALUE / divisor * divisor;
            for (long a : LongStream.concat(LongStream.of(EDGES), LongStream.of(last, last - 1, -last, 1 - last))
                    .toArray()) {
                assertThat(Evaluation.evaluate(lit(a).divide(divisor))).isEqualTo("(i64 " + a / divisor + ")");
                assertThat(Evaluation.evaluate(lit(a).floorDiv(divisor)))
                        .isEqualTo("(i64 " + Math.floorDiv(a, divisor) + ")");
            }
        }
    }

    @Test
    void twoWordDivisionTruncatesAndDigitsAreCounted() {
        Random random = new Random(128);
        for (int trial = 0; trial < 20_000; trial++) {
            BigInteger a = signed(new BigInteger(random.nextInt(127), random), random);
            BigInteger b = signed(new BigInteger(random.nextInt(127), random).add(BigInteger.ONE), random);
            long aHigh = a.shiftRight(64).longValue();
            long bHigh = b.shiftRight(64).longValue();
            assertThat(Words.join(
                            Wide.divide(a.longValue(), aHigh, b.longValue(), bHigh, false),
                            Wide.divide(a.longValue(), aHigh, b.longValue(), bHigh, true)))
                    .isEqualTo(a.divide(b));
            assertThat(Powers.digits(b.longValue(), bHigh))
                    .isEqualTo(b.abs().toString().length());
        }
    }

    private static BigInteger signed(BigInteger magnitude, Random random) {
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    @Test
    void unsignedAndTwoWordIntegersRoundOnce() {
        for (long low : EDGES) {
            assertThat(Conversions.toDoubleUnsigned(low))
                    .isEqualTo(Words.join(low, 0).doubleValue());
            assertThat(Conversions.toFloatUnsigned(low))
                    .isEqualTo(Words.join(low, 0).floatValue());
            for (long high : EDGES) {
                assertThat(Wide.toDouble(low, high))
                        .isEqualTo(Words.join(low, high).doubleValue());
            }
        }
    }

    @Test
    void narrowingOverflowsFromHalfAnUlpAboveTheLargestFloat() {
        double tie = Float.MAX_VALUE + (double) Math.ulp(Float.MAX_VALUE) / 2;
        assertThat(Conversions.narrowOverflows(-tie)).isTrue();
        assertThat(Conversions.narrowOverflows(Math.nextDown(tie))).isFalse();
    }

    @Test
    void orderKeysRiseWithTheTotalOrder() {
        assertThat(List.of(
                        Double.NEGATIVE_INFINITY,
                        -1.0,
                        -Double.MIN_VALUE,
                        -0.0,
                        0.0,
                        1.0,
                        Double.POSITIVE_INFINITY,
                        Double.NaN))
                .map(value -> Floats.orderKey(value, Long.MAX_VALUE))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void stringBodiesStayInsideTheirRanges() {
        byte[] text = "9abab12x".getBytes(UTF_8);
        assertThat(Strings.equal(text, 1, 2, text, 3, 2)).isTrue();
        assertThat(Strings.contains(text, 2, 2, text, 1, 2)).isFalse();
        assertThat(Strings.endsWith(text, 2, 1, text, 1, 2)).isFalse();
        assertThat(Parsing.isInteger(text, 5, 2, 0, 255)).isTrue();
        assertThat(Parsing.integer(text, 5, 2)).isEqualTo(12);
        assertThat(Parsing.isInteger(text, text.length, 0, 0, 255)).isFalse();
    }
}
