package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.Side;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/// Top-k, partition-nth and search-sorted on every kind of key, against Java's own comparators.
class SortedOrderTest {
    private static final int ROWS = 12_000;

    record Kind<T extends Comparable<T>>(DataType type, Function<Random, T> draw) {
        Series series(int rows, long seed) {
            Random random = new Random(seed);
            return Series.of(
                    "x",
                    type,
                    Stream.generate(() -> random.nextInt(20) == 0 ? null : draw.apply(random))
                            .limit(rows)
                            .toList());
        }

        @SuppressWarnings("unchecked")
        Comparator<Object> comparator(SortOrder order) {
            Comparator<Object> ascending = Comparator.comparing(value -> (T) value);
            Comparator<Object> values = order.descending() ? ascending.reversed() : ascending;
            return order.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
        }

        @Override
        public String toString() {
            return type.toString();
        }
    }

    static Stream<Arguments> keys() {
        return Stream.<Kind<?>>of(
                        new Kind<>(DataType.BOOLEAN, Random::nextBoolean),
                        new Kind<>(
                                DataType.INT64,
                                random -> List.of(Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong())
                                        .get(random.nextInt(3))),
                        new Kind<>(DataType.UINT64, random -> new BigInteger(64, random)),
                        new Kind<>(
                                DataType.FLOAT64,
                                random -> random.nextInt(500) == 0 ? Double.NaN : random.nextInt(3000) - 99.5),
                        new Kind<>(
                                DataType.decimal(38, 2),
                                random -> new BigDecimal(
                                        new BigInteger(random.nextInt(126), random)
                                                .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                                        2)),
                        new Kind<>(
                                DataType.decimal(38, 0),
                                random -> BigDecimal.TWO.pow(64).add(BigDecimal.valueOf(random.nextInt(2000) - 1000))),
                        new Kind<>(
                                DataType.STRING,
                                random ->
                                        "a long shared prefix" + "\0".repeat(random.nextInt(2)) + random.nextInt(900)),
                        new Kind<>(DataType.dictionary(DataType.STRING), random -> "x".repeat(random.nextInt(12))))
                .flatMap(kind -> Stream.of(
                                new SortOrder(false, false, FloatOrder.NAN_LARGEST),
                                new SortOrder(true, true, FloatOrder.NAN_LARGEST),
                                new SortOrder(true, false, FloatOrder.TOTAL))
                        .map(order -> Arguments.of(kind, order)));
    }

    private static long[] stableOrder(int rows, Comparator<Integer> comparator) {
        return IntStream.range(0, rows)
                .boxed()
                .sorted(comparator)
                .mapToLong(row -> row)
                .toArray();
    }

    private static DataFrame throughJson(LazyFrame frame) {
        LazyFrame read = LazyFrame.fromJson(frame.toJson(), frame.sources());
        assertThat(read).isEqualTo(frame);
        return read.collect();
    }

    @ParameterizedTest
    @MethodSource("keys")
    void topKIsTheHeadOfAStableSort(Kind<?> kind, SortOrder order) {
        Series first = kind.series(ROWS, 1);
        Series second = kind.series(ROWS, 2).alias("y");
        LazyFrame frame = DataFrame.of(first, second).withRowIndex().lazy();
        Comparator<Integer> byFirst = Comparator.comparing(first.toList()::get, kind.comparator(order));
        long[] byOne = stableOrder(ROWS, byFirst);
        long[] byTwo = stableOrder(ROWS, byFirst.thenComparing(second.toList()::get, kind.comparator(order)));
        SortKey x = new SortKey(col("x"), order);
        for (int count : new int[] {1, 700, 2500}) {
            assertThat(frame.sort(x).head(count).collect().column("index").toLongArray())
                    .isEqualTo(Arrays.copyOf(byOne, count));
            assertThat(frame.sort(x, new SortKey(col("y"), order))
                            .head(count)
                            .collect()
                            .column("index")
                            .toLongArray())
                    .isEqualTo(Arrays.copyOf(byTwo, count));
        }
    }

    @ParameterizedTest
    @MethodSource("keys")
    void partitionNthPartsTheStableOrder(Kind<?> kind, SortOrder order) {
        Series values = kind.series(ROWS, 3);
        long[] sorted = stableOrder(ROWS, Comparator.comparing(values.toList()::get, kind.comparator(order)));
        LazyFrame lazy = values.toFrame().lazy();
        assertThat(values.argSort(order).toLongArray()).isEqualTo(sorted);
        assertThat(throughJson(lazy.select(col("x").argSort(order))))
                .isEqualTo(Series.ofLong("x", sorted).toFrame());
        for (int n : new int[] {0, ROWS / 3, ROWS - 1, ROWS}) {
            assertThat(values.partitionNth(n, order).toLongArray()).isEqualTo(parted(sorted, n));
            assertThat(throughJson(lazy.select(col("x").partitionNth(n, order)))
                            .column("x")
                            .toLongArray())
                    .isEqualTo(parted(sorted, n));
        }
    }

    private static long[] parted(long[] sorted, int n) {
        long[] rows = sorted.clone();
        Arrays.sort(rows, 0, n);
        Arrays.sort(rows, Math.min(n + 1, rows.length), rows.length);
        return rows;
    }

    @Test
    void partitionNthOfMoreRowsThanTheCacheHolds() {
        long[] values = new Random(4)
                .longs(300_000, 0, 1000)
                .map(value -> (value * value) << 40)
                .toArray();
        long[] sorted = stableOrder(values.length, Comparator.comparingLong(row -> values[row]));
        assertThat(Series.ofLong("x", values).partitionNth(123_456).toLongArray())
                .isEqualTo(parted(sorted, 123_456));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void searchSortedCountsTheValuesBefore(Kind<?> kind, SortOrder order) {
        Comparator<Object> comparator = kind.comparator(order);
        for (int length : new int[] {0, 1, 2, 7, 300}) {
            List<Object> values =
                    kind.series(length, 5).toList().stream().sorted(comparator).toList();
            Series sought = kind.series(400, 5);
            for (Side side : Side.values()) {
                int most = side == Side.LEFT ? -1 : 0;
                assertThat(Series.of("sorted", kind.type(), values)
                                .searchSorted(sought, side, order)
                                .toList())
                        .isEqualTo(sought.toList().stream()
                                .map(one -> values.stream()
                                        .filter(value -> comparator.compare(value, one) <= most)
                                        .count())
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"-1, 0, 0", "0, 0, 2", "1.5, 2, 2", "2, 2, 3", "Infinity, 3, 3", "NaN, 3, 4", ", 4, 5"})
    void aLiteralIsSoughtWithNaNAndThenNullLast(Double value, long left, long right) {
        Series sorted = Series.of("x", DataType.FLOAT64, 0.0, -0.0, 2.0, Double.NaN, null);
        assertThat(sorted.searchSorted(value)).isEqualTo(left);
        assertThat(sorted.searchSorted(value, Side.RIGHT)).isEqualTo(right);
        assertThat(throughJson(sorted.toFrame()
                        .lazy()
                        .select(
                                col("x").searchSorted(value),
                                col("x").searchSorted(value, Side.RIGHT).alias("right"))))
                .isEqualTo(DataFrame.of(Series.ofLong("x", left), Series.ofLong("right", right)));
    }

    @Test
    void aSearchMeetsItsValuesInOneType() {
        Series bytes = Series.of("x", DataType.INT8, 1, 2, 3);
        assertThat(bytes.searchSorted(2.5)).isEqualTo(2);
        assertThat(bytes.searchSorted(1000)).isEqualTo(3);
        assertThat(bytes.searchSorted(Series.ofLong("y", -300, 258)).toLongArray())
                .containsExactly(0, 3);
        assertThatThrownBy(() -> bytes.searchSorted(Series.ofString("y", "2"))).hasMessageContaining("{x: i8, y: str}");
        assertThatThrownBy(() -> col("x").searchSorted(col("y"))).hasMessageContaining("takes a literal");
        assertThatThrownBy(() -> bytes.partitionNth(-1)).hasMessageContaining("not -1");
    }

    @Test
    void indicesCountFromTheStartOfEachGroup() {
        DataFrame groups = DataFrame.of(Series.ofLong("g", 1, 2, 1, 2, 1), Series.ofLong("x", 5, 9, 3, 8, 4))
                .groupBy("g")
                .agg(col("x").argSort(), col("x").searchSorted(5).alias("below"));
        assertThat(groups.column("x").toList()).containsExactly(List.of(1L, 2L, 0L), List.of(1L, 0L));
        assertThat(groups.column("below").toList()).containsExactly(2L, 0L);
    }
}
