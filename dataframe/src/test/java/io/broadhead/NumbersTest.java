package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.RoundMode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The defaults and messages of the numeric methods, and the types that the properties do not draw.
class NumbersTest {
    private static final DataType LONG = DataType.decimal256(60, 2);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DOWN                  | -30, -20, 10, 20
            UP                    | -20, -10, 20, 30
            TOWARDS_ZERO          | -20, -10, 10, 20
            TOWARDS_INFINITY      | -30, -20, 20, 30
            HALF_DOWN             | -30, -10, 10, 20
            HALF_UP               | -20, -10, 20, 30
            HALF_TOWARDS_ZERO     | -20, -10, 10, 20
            HALF_TOWARDS_INFINITY | -30, -10, 20, 30
            HALF_TO_EVEN          | -20, -10, 20, 20
            HALF_TO_ODD           | -30, -10, 10, 30
            """)
    void everyTypeRoundsAlikeToDigitsMultiplesAndFigures(RoundMode mode, String expected) {
        for (DataType type : List.of(
                DataType.INT8,
                DataType.FLOAT16,
                DataType.FLOAT64,
                DataType.decimal32(5, 1),
                DataType.decimal64(18, 4),
                DataType.decimal(38, 30),
                LONG)) {
            Series values = Series.ofLong("x", -25, -12, 15, 25).cast(type);
            for (Series rounded :
                    List.of(values.round(-1, mode), values.roundToMultiple(10, mode), values.roundSigFigs(1, mode))) {
                assertThat(rounded.cast(DataType.INT64).toList()).as("%s", type).hasToString("[" + expected + "]");
            }
        }
    }

    @Test
    void halvesGoToEvenButInSignificantFigures() {
        Series values = Series.ofLong("x", 1250);
        assertThat(values.round(-2).get(0)).isEqualTo(1200L);
        assertThat(values.roundToMultiple(100).get(0)).isEqualTo(1200L);
        assertThat(values.roundSigFigs(2).get(0)).isEqualTo(1300L);
        assertThat(decimals(DataType.decimal(3, 2), "2.25", "9.99").rescale(1).toList())
                .hasToString("[2.2, 10.0]");
    }

    @Test
    void roundingNeverAddsAHalfOrPassesAnIntegerThroughAFloat() {
        assertThat(Series.ofDouble("x", 0.49999999999999994, 0x1p52 + 1, -0.4)
                        .roundHalfAwayFromZero()
                        .toList())
                .containsExactly(0.0, 0x1p52 + 1, -0.0);
        assertThat(Series.ofLong("x", 9_007_199_254_740_995L).round(-1).get(0)).isEqualTo(9_007_199_254_741_000L);
        assertThat(Series.ofDouble("x", 0.1234567890123456).round(12).get(0)).isEqualTo(0.123456789012);
        assertThat(Series.ofDouble("x", Math.nextDown(1000.0))
                        .roundSigFigs(2, RoundMode.DOWN)
                        .get(0))
                .isEqualTo(990.0);
    }

    @Test
    void theDivisionsDifferOnNegativesAndZero() {
        Series dividends = Series.ofLong("a", -7, 1);
        Series divisors = Series.ofLong("b", 2, 0);
        assertThat(dividends.divide(divisors).toList()).containsExactly(-3L, null);
        assertThat(dividends.modulo(divisors).toList()).containsExactly(-1L, null);
        assertThat(dividends.floorDiv(divisors).toList()).containsExactly(-4L, null);
        assertThat(dividends.mod(divisors).toList()).containsExactly(1L, null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (sqrt_checked (col "x"))                   | sqrt_checked(-1.0): square root of negative number
            (ln_checked (col "x"))                     | ln_checked(-1.0): logarithm of negative number
            (log1p_checked (col "x"))                  | log1p_checked(-1.0): logarithm of zero
            (logb_checked (int 8) (add (col "x") (int 1))) | logb_checked(8.0, 0.0): logarithm of zero
            (acosh_checked (col "x"))                  | acosh_checked(-1.0): input is not at least 1
            (divide_checked (int 1) (add (col "x") (int 1))) | divide_checked(1, 0): divide by zero
            (divide_checked (i8 -128) (col "x"))       | divide_checked(-128, -1) overflows i8
            (shift_left_checked (i8 1) (col "x"))      | shift_left_checked(1, -1): shift amount must be >= 0
            (round_to_multiple (i8 1) (col "x"))       | round_to_multiple(1, -1): the multiple must be positive
            (round_sig_figs (i8 1) (col "x"))          | round_sig_figs(1, -1): the figures must be at least 1
            (round_binary (i8 127) (col "x"))          | round_binary(127, -1) overflows i8
            """)
    void aFailureNamesItsOperandsAndRow(String text, String message) {
        DataFrame frame = DataFrame.of(Series.of("x", DataType.INT8, 1, null, -1));
        assertThatThrownBy(() -> frame.select(Expr.parse(text)))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll(message, "row 2");
    }

    @Test
    void float16ComputesInFloat32() {
        Series halves = Series.of("x", DataType.FLOAT16, 2048, 65_504);
        Series sums = halves.add(1);
        assertThat(sums.dtype()).isEqualTo(DataType.FLOAT32);
        assertThat(sums.toList()).containsExactly(2049f, 65_505f);
        assertThat(sums.cast(DataType.FLOAT16).toList()).isEqualTo(halves.toList());
        assertThat(halves.sum().asDouble()).isEqualTo(67_552);
    }

    @Test
    void narrowDecimalsWidenInsteadOfOverflowing() {
        Series most = decimals(DataType.decimal32(9, 2), "9999999.99", "9999999.99");
        assertThat(most.mul(most).get(0)).hasToString("99999999800000.0001");
        assertThat(most.sum().value()).hasToString("19999999.98");
        assertThat(decimals(DataType.decimal64(18, 0), "9".repeat(18), "1")
                        .sum()
                        .value())
                .hasToString("1" + "0".repeat(18));
    }

    @Test
    void longDecimalsAddUpExactlyInEveryGroup() {
        Random random = new Random(256);
        List<BigDecimal> values = Stream.generate(() -> new BigDecimal(new BigInteger(random.nextInt(198), random), 2))
                .map(value -> random.nextBoolean() ? value : value.negate())
                .limit(5000)
                .toList();
        DataFrame frame = DataFrame.of(
                Series.of("x", LONG, values),
                Series.ofLong(
                        "k", LongStream.range(0, 5000).map(row -> row / 2500).toArray()));
        DataFrame groups = DataFrame.concat(
                        frame, DataFrame.of(Series.of("x", LONG, null, null), Series.ofLong("k", 0, 2)))
                .groupBy("k")
                .agg(
                        col("x").sum(),
                        col("x").mean().alias("mean"),
                        col("x").min().alias("min"),
                        col("x").max().alias("max"));
        assertThat(groups.column("x").dtype()).isEqualTo(DataType.decimal256(76, 2));
        for (int group = 0; group < 2; group++) {
            List<BigDecimal> members = values.subList(2500 * group, 2500 * (group + 1));
            BigDecimal total = members.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
            assertThat(groups.column("x").get(group)).isEqualTo(total);
            assertThat(groups.column("mean").get(group))
                    .isEqualTo(total.divide(BigDecimal.valueOf(2500)).doubleValue());
            assertThat(groups.column("min").get(group)).isEqualTo(Collections.min(members));
            assertThat(groups.column("max").get(group)).isEqualTo(Collections.max(members));
        }
        assertThat(groups.column("x").get(2)).isNull();
    }

    @Test
    void aSumOfLongDecimalsRaisesOnlyIfItsTotalDoesNotFit() {
        String most = "9".repeat(76);
        Series swinging = decimals(
                DataType.decimal256(76, 0),
                Stream.of(most, "-" + most)
                        .flatMap(value -> Collections.nCopies(9, value).stream())
                        .toArray(String[]::new));
        assertThat(swinging.sum().value()).isEqualTo(BigDecimal.ZERO);
        assertThatThrownBy(() -> swinging.slice(0, 2).sum())
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("overflows (decimal256 76 0)");
    }

    @Test
    void otherStatisticsTakeLongDecimalsAsFloats() {
        Series values = decimals(LONG, "1.00", "3.00", "8.00");
        assertThat(values.median().asDouble()).isEqualTo(3);
        assertThat(values.var().asDouble()).isEqualTo(13);
        assertThat(values.product().asDouble()).isEqualTo(24);
        assertThat(values.rollingMean(2).toList()).containsExactly(null, 2.0, 5.5);
        assertThat(values.div(4).toList()).containsExactly(0.25, 0.75, 2.0);
    }

    @Test
    void longDecimalsAddUpInWindows() {
        BigDecimal big = new BigDecimal("1234567890".repeat(7) + "1234.56");
        BigDecimal cent = new BigDecimal("-0.07");
        Series values = Series.of("x", DataType.decimal256(76, 2), big, null, cent, big.negate());
        DataFrame timed = DataFrame.of(Series.ofLong("t", 0, 1, 2, 3), values);
        Expr sum = Exprs.col("x").sum();

        assertThat(values.cumSum().toList()).containsExactly(big, null, big.add(cent), cent);
        assertThat(values.rollingSum(2).toList()).containsExactly(null, null, null, cent.subtract(big));
        assertThat(timed.rolling("t", "3i").agg(sum).column("x").toList())
                .containsExactly(big, big, big.add(cent), cent.subtract(big));
        assertThat(timed.groupByDynamic("t", DynamicGroups.every("2i").withPeriod("3i"))
                        .agg(sum)
                        .column("x")
                        .toList())
                .containsExactly(big.add(cent), cent.subtract(big));
    }

    @Test
    void aSumOfLongDecimalsFailsOnlyIfItsTotalDoesNotFit() {
        BigDecimal end = BigDecimal.TEN.pow(76);
        BigDecimal most = end.subtract(BigDecimal.ONE);
        BigDecimal half = end.divide(BigDecimal.TWO);
        DataType type = DataType.decimal256(76, 0);
        Series top = Series.of("x", type, most);
        Series lists = Series.of(
                "l", DataType.list(type), List.of(most, most, most.negate()), List.of(), null, List.of(most, 1));

        assertThat(Series.of("x", type, -1, half, half).cumSum().get(2)).isEqualTo(most);
        assertThatThrownBy(() -> Series.of("x", type, most, 1).cumSum())
                .hasMessageContaining("overflows (decimal256 76 0): the total is " + end);
        assertThat(top.sumHorizontal(top, null, top.neg(), -1).get(0)).isEqualTo(most.subtract(BigDecimal.ONE));
        assertThat(top.meanHorizontal(0).get(0)).isEqualTo(5e75);
        // Twelve of them are a decimal again modulo 2^256.
        assertThatThrownBy(() -> top.sumHorizontal(Collections.nCopies(11, top), true))
                .isInstanceOf(ComputeException.class);
        assertThat(top.sumHorizontal(
                                Stream.of(top, top.neg())
                                        .flatMap(addend -> Collections.nCopies(7, addend).stream())
                                        .toList(),
                                true)
                        .get(0))
                .isEqualTo(most);
        assertThat(lists.head(3).list().sum().toList()).containsExactly(most, null, null);
        assertThat(lists.list().mean().toList()).containsExactly(Double.parseDouble("3".repeat(76)), null, null, 5e75);
        assertThatThrownBy(() -> lists.list().sum()).hasMessageContaining("the total is " + end + ", at row 3");
    }

    @Test
    void valuesThatAreOneKeyHashAlike() {
        assertThat(Series.ofDouble("x", -0.0, Double.longBitsToDouble(-1))
                        .hash()
                        .toList())
                .isEqualTo(Series.of("x", DataType.FLOAT32, 0, Float.NaN).hash().toList());
        assertThat(Series.of("x", DataType.INT8, -1, null).hash(5).toList())
                .isEqualTo(Series.of("x", DataType.INT64, -1, null).hash(5).toList())
                .doesNotContainNull();
        Series text = Series.ofString("x", "b", "a");
        for (DataType type :
                List.of(DataType.enumOf(List.of("a", "b")), DataType.dictionary(DataType.STRING), DataType.BINARY)) {
            assertThat(text.cast(type).hash().toList()).isEqualTo(text.hash().toList());
        }
    }

    /// Philox's first published block starts `6627e8d5 e169c58d`.
    @Test
    void aRandomStreamIsTheSameHoweverItIsReached() {
        Series stream = Series.random("random", 5000, 0);
        assertThat(stream.get(0)).isEqualTo((double) (0x6627_E8D5_E169_C58DL >>> 11) * 0x1p-53);
        assertThat(Series.ofLong("x", 4999).random(0).get(0)).isEqualTo(stream.get(4999));
        assertThat(DataFrame.of(stream).select(random(0)).column("random").toList())
                .isEqualTo(stream.toList());
        assertThat(stream.mean().asDouble()).isBetween(0.48, 0.52);
    }

    private static Series decimals(DataType type, String... values) {
        return Series.of("x", type, Stream.of(values).map(BigDecimal::new).toList());
    }
}
