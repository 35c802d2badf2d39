package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Joins, groups and optimized plans on which other engines have gone wrong. Each runs with the optimizer and
/// without.
class KnownDefectsTest {
    private static final DataType BERLIN = DataType.timestamp(TimeUnit.MICROSECOND, "Europe/Berlin");

    private static LazyFrame frame(Series... columns) {
        return DataFrame.of(columns).lazy();
    }

    private static List<Object> values(LazyFrame query, String column) {
        DataFrame optimized = query.collect();
        assertThat(query.collect(QueryOptions.defaults().withOptimizer(false))).isEqualTo(optimized);
        return optimized.column(column).toList();
    }

    /// The positions of the left keys that have a match, whichever side they are written on.
    private static List<Object> matched(Series left, Series right) {
        LazyFrame rows = frame(
                left.alias("k"),
                Series.ofInt("row", IntStream.range(0, (int) left.length()).toArray()));
        LazyFrame others = frame(right.alias("k"));
        List<Object> positions = values(rows.join(others, Join.semi().on("k")), "row");
        assertThat(values(others.join(rows, Join.inner().on("k")).sort("row"), "row"))
                .isEqualTo(positions);
        return positions;
    }

    @Test
    void aFilterThatHoldsOnNullsKeepsALeftJoinsUnmatchedRows() {
        LazyFrame joined = frame(Series.ofLong("k", 1, 2, 3))
                .join(
                        frame(Series.ofLong("k", 1, 2), Series.ofLong("v", 5, 0)),
                        Join.left().on("k"));
        assertThat(values(joined.filter(col("v").fillNull(9).gt(0)), "k")).containsExactly(1L, 3L);
        assertThat(values(joined.filter(col("v").isNull()), "k")).containsExactly(3L);
        assertThat(values(joined.filter(col("v").gt(0).or(col("k").eq(3))), "k"))
                .containsExactly(1L, 3L);
    }

    @Test
    void aConstantOfALeftJoinsRightSideIsNullWhereNothingMatched() {
        LazyFrame flagged = frame(Series.ofLong("k", 1)).withColumns(lit(7).alias("flag"));
        assertThat(values(
                        frame(Series.ofLong("k", 1, 2))
                                .join(flagged, Join.left().on("k")),
                        "flag"))
                .containsExactly(7L, null);
    }

    @Test
    void aFilterAboveATopKStaysThere() {
        LazyFrame rows = frame(Series.ofLong("x", 8, 3, 6, 1));
        assertThat(values(rows.sort("x").head(2).filter(col("x").gt(1)), "x")).containsExactly(3L);
        assertThat(values(rows.sort("x").head(2).join(rows, Join.semi().on("x")).filter(col("x").gt(1)), "x"))
                .containsExactly(3L);
    }

    @Test
    void aCastStaysBehindTheFilterThatGuardsItWithAJoinBetween() {
        LazyFrame rows = frame(Series.ofLong("k", 1, 2, 3), Series.ofString("s", "15", "n/a", "40"));
        LazyFrame keys = frame(Series.ofLong("k", 1, 2, 3));
        Expr guard = col("s").ne("n/a");
        Expr large = col("s").cast(DataType.INT64).gt(20);
        assertThat(values(rows.filter(guard).filter(large), "s")).containsExactly("40");
        assertThat(values(rows.filter(guard).join(keys, Join.inner().on("k")).filter(large), "s"))
                .containsExactly("40");
        assertThat(values(rows.join(keys, Join.inner().on("k")).filter(guard).filter(large), "s"))
                .containsExactly("40");
        assertThatThrownBy(() ->
                        rows.join(keys, Join.inner().on("k")).filter(large).collect())
                .hasMessageContaining("n/a");
    }

    @Test
    void aCastDoesNotReachRowsThatAJoinRemovesNorCrossItsKey() {
        LazyFrame dirty = frame(Series.ofString("s", "15", "n/a", "40"));
        LazyFrame clean = frame(Series.ofString("s", "15", "40"));
        Expr large = col("s").cast(DataType.INT64).gt(20);
        assertThat(values(dirty.join(clean, Join.inner().on("s")).filter(large), "s"))
                .containsExactly("40");
        assertThat(values(clean.filter(large).join(dirty, Join.inner().on("s")), "s"))
                .containsExactly("40");
    }

    @Test
    void aFilterReadsARedefinedKeyByItsNewValues() {
        LazyFrame shifted = frame(Series.ofLong("k", 1, 2, 3)).withColumns(col("k").add(10));
        assertThat(values(
                        shifted.join(
                                        frame(Series.ofLong("k", 2, 12, 13)),
                                        Join.inner().on("k"))
                                .filter(col("k").eq(12)),
                        "k"))
                .containsExactly(12L);
    }

    @Test
    void aFilterDoesNotCrossAKeysCast() {
        Join join = Join.inner().leftOn(col("text").cast(DataType.INT64)).rightOn(col("number"));
        LazyFrame joined =
                frame(Series.ofString("text", "9", "10", "010")).join(frame(Series.ofLong("number", 9, 10)), join);
        assertThat(values(joined.filter(col("text").lt("2")).sort("text"), "text"))
                .containsExactly("010", "10");
    }

    @Test
    void aFilterOnTheSignOfZeroDoesNotCrossAKey() {
        LazyFrame joined = frame(Series.ofDouble("a", -0.0))
                .join(frame(Series.ofDouble("b", 0.0)), Join.inner().leftOn("a").rightOn("b"));
        assertThat(values(joined.filter(col("a").signbit()), "b")).containsExactly(0.0);
        assertThat(values(joined.filter(lit(1).div(col("b")).gt(0)), "a")).containsExactly(-0.0);
    }

    @Test
    void anEqualityAboveACrossJoinIsNotAKeyForNaN() {
        LazyFrame pairs = frame(Series.ofDouble("a", Double.NaN, 1))
                .join(frame(Series.ofDouble("b", Double.NaN, 1)), Join.cross());
        assertThat(values(pairs.filter(col("a").eq(col("b"))), "a")).containsExactly(1.0);
    }

    @Test
    void aFilterOnAnotherColumnDoesNotPassUnique() {
        LazyFrame firsts =
                frame(Series.ofLong("k", 1, 1, 2), Series.ofLong("v", 5, 6, 7)).unique("k");
        assertThat(values(firsts.filter(col("v").gt(5)), "v")).containsExactly(7L);
    }

    @Test
    void subplansThatDifferOnlyInALiteralsTypeAreNotShared() {
        LazyFrame rows = frame(Series.of("x", DataType.INT8, 100));
        Function<DataType, LazyFrame> doubled =
                type -> rows.select(col("x").addWrapping(Scalar.of(type, 100)).cast(DataType.INT64))
                        .sort("x");
        assertThat(values(LazyFrame.concat(doubled.apply(DataType.INT8), doubled.apply(DataType.INT16)), "x"))
                .containsExactly(-56L, 200L);
    }

    @Test
    void aSharedSubplanKeepsTheRowsThatOnlyOneOfItsReadersFilters() {
        LazyFrame totals = frame(Series.ofLong("k", 1, 2, 1)).groupBy("k").agg(len());
        assertThat(values(LazyFrame.concat(totals.filter(col("k").eq(2)), totals, totals.head(1)), "len"))
                .containsExactly(1L, 2L, 1L, 2L);
    }

    @Test
    void falseAndNullIsNullInTheGrammarEvenInAJoinsCondition() {
        LazyFrame rows = frame(Series.of("b", DataType.BOOLEAN, true, null));
        Expr unknown = lit(false).call("and", col("b")).isNull();
        assertThat(values(rows.join(frame(Series.ofLong("one", 1)), Join.semi().where(unknown)), "b"))
                .containsExactly((Object) null);
    }

    @Test
    void keysOfDifferentWidthsMatchByValue() {
        assertThat(matched(Series.ofLong("", 1, (1L << 32) + 1, -1, 255), Series.of("", DataType.INT8, 1, -1)))
                .containsExactly(0, 2);
        assertThat(matched(
                        Series.ofLong("", -1, 5),
                        Series.of("", DataType.UINT64, new BigInteger("18446744073709551615"), 5)))
                .containsExactly(1);
        assertThat(matched(Series.of("", DataType.decimal(9, 2), new BigDecimal("0.01"), 1), Series.ofLong("", 1, 100)))
                .containsExactly(1);
    }

    @Test
    void aFilterReadsAnUnsignedTopBitAsLarge() {
        LazyFrame rows = frame(Series.of("n", DataType.UINT32, 5, 3_000_000_000L, 4_294_967_295L));
        assertThat(values(rows.filter(col("n").gt(5)), "n")).containsExactly(3_000_000_000L, 4_294_967_295L);
        assertThat(values(rows.filter(col("n").lt(4_000_000_000L)), "n")).containsExactly(5L, 3_000_000_000L);
    }

    @Test
    void keysOfDifferentTimeUnitsMatchByInstant() {
        LocalDateTime midnight = LocalDate.of(1969, 12, 31).atStartOfDay();
        Series nanos = Series.of(
                "", DataType.timestamp(TimeUnit.NANOSECOND), midnight.plusNanos(1), midnight, midnight.plusSeconds(1));
        assertThat(matched(
                        nanos, Series.of("", DataType.timestamp(TimeUnit.SECOND), midnight, midnight.plusYears(1000))))
                .containsExactly(1);
        assertThat(matched(nanos, Series.of("", DataType.DATE, midnight.toLocalDate())))
                .containsExactly(1);
    }

    @Test
    void anIntegerKeyMatchesOnlyTheFloatThatEqualsIt() {
        Series integers = Series.ofLong("", 0, 1, 1L << 53, (1L << 53) + 1, 1L << 60, Long.MAX_VALUE);
        assertThat(matched(integers, Series.ofDouble("", -0.0, 1.5, 0x1p53, 0x1p60, 0x1p63, Double.NaN)))
                .containsExactly(0, 2, 4);
    }

    @Test
    void nullKeysNeverMatchAndNaNsDo() {
        assertThat(matched(
                        Series.of("", DataType.FLOAT64, null, Double.NaN, 0.0),
                        Series.of("", DataType.FLOAT32, null, -Float.NaN)))
                .containsExactly(1);
    }

    @Test
    void nearestWithoutExactMatchesTakesTheCloserNeighbour() {
        LazyFrame quotes = frame(Series.ofLong("t", 7, 10, 14), Series.ofLong("at", 7, 10, 14));
        assertThat(values(
                        frame(Series.ofLong("t", 10))
                                .join(quotes, Join.asOf("t").nearest().allowExactMatches(false)),
                        "at"))
                .containsExactly(7L);
    }

    @Test
    void aNullTimeOrGroupMatchesNothingInAnAsOfJoin() {
        LazyFrame trades = frame(Series.of("t", DataType.INT64, null, 5, 5), Series.ofString("g", "a", null, "a"));
        LazyFrame quotes = frame(
                Series.of("t", DataType.INT64, -1, -2, null),
                Series.ofString("g", null, "a", "a"),
                Series.ofLong("v", 1, 2, 3));
        assertThat(values(trades.join(quotes, Join.asOf("t").by("g")), "v")).containsExactly(null, null, 2L);
    }

    @Test
    void aFilterOnAnAsOfJoinsRightSideDoesNotChooseAnotherRow() {
        LazyFrame joined = frame(Series.ofLong("t", 5))
                .join(frame(Series.ofLong("t", 1, 2), Series.ofLong("v", 10, 20)), Join.asOf("t"));
        assertThat(values(joined.filter(col("v").lt(15)), "v")).isEmpty();
    }

    @Test
    void aDayLongWindowThatEndsInAClockChangeEndsAfterIt() {
        ZonedDateTime start = ZonedDateTime.parse("2024-03-30T02:00+01:00[Europe/Berlin]");
        LazyFrame windows = frame(Series.of("t", BERLIN, start.plusMinutes(15).toInstant()))
                .groupByDynamic("t", DynamicGroups.every("1h").withPeriod("1d").withBoundaries(true))
                .agg(len());
        assertThat(values(windows, "t")).containsExactly(start.toInstant());
        assertThat(values(windows, "_upper_boundary"))
                .containsExactly(OffsetDateTime.parse("2024-03-31T03:00+02:00").toInstant());
    }

    @Test
    void anHourThatTheClocksRepeatIsTwoGroups() {
        LazyFrame rows = frame(
                Series.of("t", BERLIN, Instant.parse("2023-10-29T00:40:00Z"), Instant.parse("2023-10-29T01:40:00Z")));
        Object[] hours = Stream.of("+02:00", "+01:00")
                .map(offset -> OffsetDateTime.parse("2023-10-29T02:00" + offset).toInstant())
                .toArray();
        assertThat(values(rows.groupBy(col("t").dt().truncate("1h")).agg(len()), "t"))
                .containsExactly(hours);
        assertThat(values(rows.groupByDynamic("t", "1h").agg(len()), "t")).containsExactly(hours);
    }

    @Test
    void aFilterOnTheLocalHourDoesNotCrossToAKeyInAnotherZone() {
        Instant noon = Instant.parse("2024-01-01T12:00:00Z");
        LazyFrame berlin = frame(Series.of("a", BERLIN, noon));
        LazyFrame india = frame(Series.of("b", DataType.timestamp(TimeUnit.MICROSECOND, "+05:30"), noon));
        LazyFrame joined = berlin.join(india, Join.inner().leftOn("a").rightOn("b"));
        assertThat(values(
                        joined.filter(col("a").dt()
                                .hour()
                                .eq(13)
                                .and(col("b").dt().hour().eq(17))),
                        "a"))
                .containsExactly(noon);
    }

    @Test
    void aJoinsKeysOfBothZerosAndAllNaNsFormTwoGroups() {
        LazyFrame rows = frame(Series.ofDouble("x", 0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1)));
        assertThat(values(rows.join(rows, Join.left().on("x")).groupBy("x").agg(len()), "len"))
                .containsExactly(4L, 4L);
    }
}
