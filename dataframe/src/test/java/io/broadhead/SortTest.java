package io.broadhead;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SortTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private static List<Object> sorted(SortKey key) {
        return Series.of("x", DataType.FLOAT64, 0.0, null, Double.NaN, INFINITY, -0.0, -1.0)
                .toFrame()
                .sort(key)
                .column("x")
                .toList();
    }

    @Test
    void nullsAndNaNComeLastInBothDirectionsUnlessAsked() {
        assertThat(sorted(asc("x"))).containsExactly(-1.0, 0.0, -0.0, INFINITY, Double.NaN, null);
        assertThat(sorted(desc("x"))).containsExactly(INFINITY, 0.0, -0.0, -1.0, Double.NaN, null);
        assertThat(sorted(asc("x").nullsFirst())).containsExactly(null, Double.NaN, -1.0, 0.0, -0.0, INFINITY);
        assertThat(sorted(asc("x").floatOrder(FloatOrder.TOTAL)))
                .containsExactly(-1.0, -0.0, 0.0, INFINITY, Double.NaN, null);
        assertThat(sorted(desc("x").floatOrder(FloatOrder.NAN_LARGEST)))
                .containsExactly(Double.NaN, INFINITY, 0.0, -0.0, -1.0, null);
    }

    @Test
    void aFilterStaysAboveALimit() {
        assertThat(Series.ofLong("x", 8, 3, 6, 1)
                        .toFrame()
                        .lazy()
                        .sort("x")
                        .head(2)
                        .filter(col("x").gt(1))
                        .collect()
                        .column("x")
                        .toLongArray())
                .containsExactly(3);
    }

    @Test
    void aLargeSortIsStableAndTopKIsItsHead() {
        Random random = new Random(5);
        int rows = 300_000;
        List<String> texts = Stream.generate(() -> random.nextInt(50) == 0
                        ? null
                        : "a shared prefix/".repeat(random.nextInt(3))
                                + "\0".repeat(random.nextInt(3))
                                + random.nextInt(40))
                .limit(rows)
                .toList();
        long[] numbers =
                random.longs(rows).map(number -> number >> random.nextInt(64)).toArray();
        long[] expected = IntStream.range(0, rows)
                .boxed()
                .sorted(Comparator.comparing(texts::get, Comparator.nullsLast(Comparator.<String>reverseOrder()))
                        .thenComparingLong(row -> numbers[row]))
                .mapToLong(row -> row)
                .toArray();
        LazyFrame sorted = DataFrame.of(
                        Series.of("t", DataType.STRING, texts),
                        Series.ofLong("n", numbers),
                        Series.ofLong("row", LongStream.range(0, rows).toArray()))
                .lazy()
                .sort(desc("t"), asc("n"));
        for (int count : new int[] {0, 1, 100, 5000, 200_000, rows + 1}) {
            assertThat(sorted.head(count).collect().column("row").toLongArray())
                    .isEqualTo(Arrays.copyOf(expected, Math.min(count, rows)));
        }
    }

    @Test
    void everyColumnFollowsASortOfMoreRowsThanTheCacheHolds() {
        int rows = 600_001;
        // The step shares no factor with the number of rows, so the keys are a permutation.
        long[] keys = LongStream.range(0, rows).map(row -> row * 7919 % rows).toArray();
        Expr key = when(col("k").mod(7).gt(0)).then(col("k")).otherwise(null);
        Expr[] derived = {
            col("k"),
            key.alias("long"),
            key.cast(DataType.INT32).alias("int"),
            key.neg().cast(DataType.decimal(38, 20)).alias("wide"),
            key.mul(10_000_000).cast(DataType.STRING).alias("text"),
            key.mod(9)
                    .cast(DataType.STRING)
                    .cast(DataType.dictionary(DataType.STRING))
                    .alias("code")
        };
        DataFrame padded = DataFrame.concat(
                        Series.ofLong("k", 1, 2, 3).toFrame(),
                        Series.ofLong("k", keys).toFrame())
                .select(derived);
        DataFrame expected = Series.ofLong("k", LongStream.range(0, rows).toArray())
                .toFrame()
                .select(derived);
        assertThat(padded.slice(3).sort("k").equals(expected)).isTrue();
    }

    @Test
    void theNullsOfAnOnlyKeyKeepTheirOrderAtEitherEnd() {
        List<Integer> values = new Random(6)
                .ints(140_000, -50, 50)
                .mapToObj(value -> value % 10 == 0 ? null : (Integer) value)
                .toList();
        LazyFrame frame =
                Series.of("x", DataType.INT32, values).toFrame().withRowIndex().lazy();
        for (boolean first : new boolean[] {false, true}) {
            Comparator<Integer> order = first
                    ? Comparator.nullsFirst(Comparator.reverseOrder())
                    : Comparator.nullsLast(Comparator.reverseOrder());
            List<Integer> rows = IntStream.range(0, values.size())
                    .boxed()
                    .sorted(Comparator.comparing(values::get, order))
                    .limit(135_000)
                    .toList();
            DataFrame sorted = frame.sort(first ? desc("x").nullsFirst() : desc("x"))
                    .head(rows.size())
                    .collect();
            assertThat(sorted.column("index").cast(DataType.INT32).toList()).isEqualTo(rows);
            assertThat(sorted.column("x").toList())
                    .isEqualTo(rows.stream().map(values::get).toList());
        }
    }

    @Test
    void topKOfRowsThatGetEverBetterKeepsTheFirstOfItsTies() {
        DataFrame rising = Series.ofLong(
                        "x", LongStream.range(0, 30_000).map(row -> row / 4).toArray())
                .toFrame()
                .withRowIndex();
        assertThat(rising.topK(6, "x").column("index").toLongArray())
                .containsExactly(29_996, 29_997, 29_998, 29_999, 29_992, 29_993);
    }
}
