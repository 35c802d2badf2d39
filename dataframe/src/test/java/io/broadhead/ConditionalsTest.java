package io.broadhead;

import static io.broadhead.expr.Exprs.all;
import static io.broadhead.expr.Exprs.allHorizontal;
import static io.broadhead.expr.Exprs.anyHorizontal;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.cumSumHorizontal;
import static io.broadhead.expr.Exprs.floating;
import static io.broadhead.expr.Exprs.fold;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.maxHorizontal;
import static io.broadhead.expr.Exprs.meanHorizontal;
import static io.broadhead.expr.Exprs.minHorizontal;
import static io.broadhead.expr.Exprs.numeric;
import static io.broadhead.expr.Exprs.reduce;
import static io.broadhead.expr.Exprs.sumHorizontal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.Closed;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.GrammarException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.NullMatching;
import io.broadhead.expr.TimeUnit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Period;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionalsTest {
    private static final Series NUMBERS = Series.of("n", DataType.INT32, 1, null, 2, 3);
    private static final DataFrame FRAME = DataFrame.of(
            Series.of("a", DataType.INT8, 100, null, null),
            Series.of("B", DataType.INT8, 100, 2, null),
            Series.of("c", DataType.INT8, 1, 6, null),
            Series.ofString("s", "x", "y", "z"));

    private static List<@Nullable Object> values(Expr expr) {
        return FRAME.select(expr.alias("it")).column("it").toList();
    }

    private static List<String> names(Expr expr) {
        return FRAME.select(expr).schema().names();
    }

    @Test
    void betweenLeavesOutTheEndsThatAreNotClosed() {
        assertThat(NUMBERS.isBetween(1, 3).toList()).containsExactly(true, null, true, true);
        assertThat(NUMBERS.isBetween(1, 3, Closed.LEFT).toList()).containsExactly(true, null, true, false);
        assertThat(NUMBERS.isBetween(1, 3, Closed.RIGHT).toList()).containsExactly(false, null, true, true);
        assertThat(NUMBERS.isBetween(1, 3, Closed.NONE).toList()).containsExactly(false, null, true, false);
    }

    @Test
    void theFluentDefaultsArePolars() {
        Series reals = Series.of("x", DataType.FLOAT64, 1.0, 1 + 1e-10, 1 + 1e-8, Double.NaN, null);
        assertThat(reals.isClose(1).toList()).containsExactly(true, true, false, false, null);
        assertThat(reals.isNull(true).toList()).containsExactly(false, false, false, true, true);
        assertThat(reals.fillNan(null).nullCount()).isEqualTo(2);
        assertThat(NUMBERS.eqMissing(null).toList()).containsExactly(false, true, false, false);
        assertThat(NUMBERS.clip(2, null).toList()).containsExactly(2, null, 2, 3);
        assertThat(NUMBERS.minElementWise(2).toList()).containsExactly(1, 2, 2, 2);
        assertThat(NUMBERS.maxElementWise(2, false).toList()).containsExactly(2, null, 2, 3);
        assertThat(NUMBERS.gt(1).andNot(true).toList()).containsExactly(false, false, false, false);
        assertThat(NUMBERS.gt(1).andNotPropagating(true).toList()).containsExactly(false, null, false, false);
    }

    @Test
    void eachNullBehaviourGivesArrowsAnswer() {
        List<@Nullable Integer> set = Arrays.asList(2, null, 1, 2);
        assertThat(NUMBERS.isIn(set).toList()).containsExactly(true, null, true, false);
        assertThat(NUMBERS.isIn(set, NullMatching.MATCH).toList()).containsExactly(true, true, true, false);
        assertThat(NUMBERS.isIn(set, NullMatching.SKIP).toList()).containsExactly(true, false, true, false);
        assertThat(NUMBERS.isIn(set, NullMatching.INCONCLUSIVE).toList()).containsExactly(true, null, true, null);
        assertThat(NUMBERS.indexIn(set).toList()).containsExactly(2, 1, 0, null);
        assertThat(NUMBERS.indexIn(set, NullMatching.SKIP).toList()).containsExactly(2, null, 0, null);
    }

    @Test
    void aSetMayMixLiteralsCollectionsAndSeries() {
        assertThat(NUMBERS.isIn(1.0, List.of(2.5), Series.ofLong("more", 3)).toList())
                .containsExactly(true, null, false, true);
        BigInteger largest = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
        assertThat(Series.of("u", DataType.UINT64, largest, 1).isIn(-1, largest).toList())
                .containsExactly(true, false);
        assertThat(NUMBERS.isIn(List.of()).toList()).containsExactly(false, null, false, false);
    }

    /// The strides make keys that lie in a range, or far apart, and strings that are their own keys, or longer.
    @ParameterizedTest
    @ValueSource(longs = {1, 7, 1_000_003, 1L << 44})
    void largeSetsAgreeWithTheJdks(long stride) {
        Random random = new Random(stride);
        long[] rows = random.longs(5000, -40_000, 40_000).map(n -> n * stride).toArray();
        long[] members =
                random.longs(30_000, -30_000, 30_000).map(n -> n * stride).toArray();
        Map<Long, Integer> first = new HashMap<>();
        IntStream.range(0, members.length).forEach(i -> first.putIfAbsent(members[i], i));
        for (DataType type : List.of(DataType.INT64, DataType.STRING, DataType.FLOAT64, DataType.decimal(38, 19))) {
            Series column = Series.ofLong("a", rows).cast(type);
            Series set = Series.ofLong("set", members).cast(type);
            assertThat(column.indexIn(set).toList())
                    .isEqualTo(LongStream.of(rows).mapToObj(first::get).toList());
            assertThat(column.isIn(set).toList())
                    .isEqualTo(LongStream.of(rows).mapToObj(first::containsKey).toList());
        }
    }

    static Stream<Series> otherTypes() {
        return Stream.of(
                Series.of("a", DataType.BINARY, new byte[] {0}, new byte[] {0, 0}, new byte[] {-1}),
                Series.of("a", DataType.enumOf(List.of("low", "mid", "high")), "low", "mid", "high"),
                Series.of("a", DataType.FLOAT16, -0.5, 0.25, 8),
                Series.of(
                        "a",
                        DataType.decimal256(60, 1),
                        new BigDecimal("-1e50"),
                        new BigDecimal("0.5"),
                        new BigDecimal("1e50")),
                Series.of("a", DataType.time(TimeUnit.SECOND), LocalTime.MIDNIGHT, LocalTime.NOON, LocalTime.of(13, 0)),
                Series.of(
                        "a",
                        DataType.duration(TimeUnit.MILLISECOND),
                        Duration.ofDays(-1),
                        Duration.ZERO,
                        Duration.ofDays(1)),
                Series.of("a", DataType.INTERVAL, Period.ofDays(-1), Period.ofDays(30), Period.ofMonths(1)),
                Series.of("a", DataType.list(DataType.INT8), List.of(), List.of(1), List.of(1, 2)),
                Series.of("a", DataType.map(DataType.STRING, DataType.INT8), Map.of(), Map.of("k", 1), Map.of("k", 2)));
    }

    /// Each holds three values in ascending order.
    @ParameterizedTest
    @MethodSource("otherTypes")
    void everyTypeIsComparedLookedUpAndReplaced(Series values) {
        Series reversed = values.reverse();
        assertThat(values.eqMissing(reversed).toList()).containsExactly(false, true, false);
        assertThat(values.nullIf(reversed).isNull().toList()).containsExactly(false, true, false);
        assertThat(values.indexIn(reversed).toList()).containsExactly(2, 1, 0);
        assertThat(values.isIn(values.slice(1, 2)).toList()).containsExactly(false, true, true);
        assertThat(values.isIn(reversed).toList()).containsExactly(true, true, true);
        assertThat(values.replace(values, reversed).toList()).isEqualTo(reversed.toList());
        assertThat(values.replaceStrict(values, reversed).toList()).isEqualTo(reversed.toList());
        if (!values.dtype().equals(DataType.INTERVAL)) {
            assertThat(values.lt(reversed).toList()).containsExactly(true, false, false);
        }
        if (!values.dtype().equals(DataType.INTERVAL) && !(values.dtype() instanceof DataType.Nested)) {
            assertThat(values.minElementWise(reversed).toList())
                    .containsExactly(values.get(0), values.get(1), values.get(0));
        }
    }

    @Test
    void replaceKeepsWhatItDoesNotList() {
        assertThat(NUMBERS.replace(Map.of(1, 10, 9, 90)).toList()).containsExactly(10, null, 2, 3);
        assertThat(NUMBERS.replace(Arrays.asList(null, 3), 0).toList()).containsExactly(1, 0, 2, 0);
        assertThat(NUMBERS.replace(2, null).toList()).containsExactly(1, null, null, 3);
        assertThat(NUMBERS.replaceStrict(Map.of(1, "a", 2, "b", 3, "c")).toList())
                .containsExactly("a", null, "b", "c");
        assertThat(NUMBERS.replaceStrict(Map.of(1, "a"), "?").toList()).containsExactly("a", "?", "?", "?");
    }

    @Test
    void mistakesNameTheirCause() {
        assertThatThrownBy(() -> NUMBERS.replaceStrict(Map.of(1, "a", 3, "c")))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("no replacement for 2", "row 2");
        assertThatThrownBy(() -> NUMBERS.choose("a", "b", "c"))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("3 values, and none at the index 3", "row 3");
        assertThatThrownBy(() -> NUMBERS.replace(1, 0.5))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("i32, which cannot hold 0.5");
        assertThatThrownBy(() -> NUMBERS.replace(List.of(1, 1.0), 0)).hasMessageContaining("1 is to be replaced twice");
        assertThatThrownBy(() -> NUMBERS.replace(List.of(1, 2, 3), List.of(4, 5)))
                .hasMessageContaining("3 values need as many replacements, or one, not 2");
        assertThatThrownBy(() -> NUMBERS.isIn("1"))
                .hasMessageContaining("a literal list of its kind, not (i32, (list str)");
        assertThatThrownBy(() -> col("a").isIn(col("b"))).hasMessage("a set takes literals, not (col \"b\")");
    }

    @Test
    void horizontalFunctionsTakeSelectorsAndSkipNulls() {
        assertThat(values(sumHorizontal(numeric()))).containsExactly(201L, 8L, 0L);
        assertThat(values(sumHorizontal(List.of("a", "c"), false))).containsExactly(101L, null, null);
        assertThat(values(meanHorizontal(numeric()))).containsExactly(67.0, 4.0, null);
        assertThat(values(minHorizontal(numeric()).cast(DataType.INT32))).containsExactly(1, 2, null);
        assertThat(values(maxHorizontal("c", 3).cast(DataType.INT32))).containsExactly(3, 6, 3);
        assertThat(values(sumHorizontal(all().isNull()))).containsExactly(0L, 1L, 3L);
        assertThat(values(allHorizontal(numeric().gt(2)))).containsExactly(false, false, null);
        assertThat(FRAME.filter(anyHorizontal(all().isNull())).height()).isEqualTo(2);
    }

    @Test
    void aHorizontalSumFailsOnlyIfItsTotalDoesNotFit() {
        DataFrame large = DataFrame.of(Series.ofLong("a", Long.MAX_VALUE));
        assertThat(large.select(sumHorizontal("a", "a", col("a").neg(), -1))
                        .item()
                        .value())
                .isEqualTo(Long.MAX_VALUE - 1);
        assertThat(large.select(meanHorizontal("a", 3, col("a").neg())).item().value())
                .isEqualTo(1.0);
        assertThatThrownBy(() -> large.select(sumHorizontal("a", 1)))
                .hasMessageContaining("sum_horizontal(9223372036854775807, 1) overflows i64");
    }

    @Test
    void aFoldTakesItsOperandsInOrderWithOrWithoutASelector() {
        BinaryOperator<Expr> digits =
                (soFar, next) -> soFar.cast(DataType.INT64).mul(1000).add(next.fillNull(0));
        assertThat(values(fold(7, digits, numeric()))).containsExactly(7_100_100_001L, 7_000_002_006L, 7_000_000_000L);
        assertThat(values(reduce(digits, "c", "B"))).containsExactly(1100L, 6002L, null);
        assertThat(values(fold(7, digits, floating()))).containsExactly(7L, 7L, 7L);
        assertThat(names(reduce((a, b) -> b.sub(a), col("c", "B")))).containsExactly("c");
        Series sums = FRAME.select(cumSumHorizontal(col("c", "a"))).column("cum_sum");
        assertThat(sums.struct().field("a").cast(DataType.INT32).toList()).containsExactly(101, null, null);
        assertThatThrownBy(() -> FRAME.select(reduce(digits, floating()))).hasMessageContaining("nothing to reduce");
        assertThatThrownBy(() -> reduce((a, b) -> fold(a, digits, all()), all()))
                .hasMessageContaining("a step that holds no selector");
    }

    @Test
    void namesAreDerivedForEachColumnOfASelector() {
        assertThat(names(numeric().name().toUppercase().name().suffix("_x"))).containsExactly("A_x", "B_x", "C_x");
        assertThat(names(numeric().name().prefix("X_").name().toLowercase())).containsExactly("x_a", "x_b", "x_c");
        assertThat(names(col("a", "s").name().map(name -> name + name))).containsExactly("aa", "ss");
        assertThat(names(lit(1).add(numeric().name().toUppercase()).name().keep()))
                .containsExactly("a", "B", "c");
        assertThat(names(lit(1).add(col("a").alias("z")).name().keep())).containsExactly("a");
        assertThat(names(col("B").name().toLowercase())).containsExactly("b");
    }

    @Test
    void foldsAndNamesAreReadBackFromTheirText() {
        for (Expr expr : List.of(
                fold(0, Expr::add, all()),
                cumSumHorizontal(all()),
                all().name().keep(),
                all().name().toLowercase(),
                all().name().toUppercase())) {
            assertThat(Expr.parse(expr.toSExpr())).isEqualTo(expr);
        }
        Expr mapped = all().name().map(String::strip);
        LazyFrame plan = DataFrame.of(Series.ofLong(" a", 1)).lazy().select(mapped);
        assertThatThrownBy(mapped::toSExpr)
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("name().map");
        assertThatThrownBy(plan::toJson)
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("name().map");
        assertThat(plan.toString()).contains("{a: i64}");
        assertThatThrownBy(() -> Expr.parse(mapped.toString()))
                .isInstanceOf(GrammarException.class)
                .hasMessageContaining("a Java function");
    }
}
