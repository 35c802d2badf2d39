package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Kernels drop the overflow checks that a chunk's bounds prove needless, and compute filtered rows rather than
/// skip them. Neither may show.
class KernelShortcutsTest {
    private static final int ROWS = 5000;
    private static final QueryOptions ONE_THREAD = QueryOptions.defaults().withThreads(1);

    private static DataFrame chunks(DataType type, Object... valueOfEach) {
        return DataFrame.concat(Arrays.stream(valueOfEach)
                .map(value -> DataFrame.of(
                        Series.ofInt("k", new int[ROWS]), Series.of("n", type, Collections.nCopies(ROWS, value))))
                .toList());
    }

    private static LazyFrame grouped(DataFrame rows, Expr total) {
        return rows.lazy().groupBy("k").agg(total.alias("total")).select("total");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 40, 48, 49, 50, 51, 52, 61, 62})
    void aSumIsExactWhenLaterChunksHoldLargerValues(int bits) {
        long large = 1L << bits;
        DataFrame rows = chunks(DataType.INT64, 3L, large, large - 1, -large, -large);
        assertThat(grouped(rows, col("n").sum()).collect(ONE_THREAD).item().value())
                .isEqualTo(2L * ROWS);
        assertThat(rows.lazy()
                        .select(col("n").add(1).sum())
                        .collect(ONE_THREAD)
                        .item()
                        .value())
                .isEqualTo(7L * ROWS);
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 51, -(1L << 51), 1L << 62, Long.MIN_VALUE})
    void aSumOverflowsWhenLaterChunksHoldLargerValues(long large) {
        BigInteger total = BigInteger.valueOf(large).add(BigInteger.ONE).multiply(BigInteger.valueOf(ROWS));
        assertThatThrownBy(() -> grouped(chunks(DataType.INT64, 1L, large), col("n").sum())
                        .collect(ONE_THREAD))
                .isInstanceOf(ComputeException.class)
                .hasMessageEndingWith("the total is " + total);
    }

    @Test
    void theLargestUnsignedValuesAreNotTakenForSmallNegativeOnes() {
        BigInteger largest = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
        assertThatThrownBy(() -> grouped(chunks(DataType.UINT64, 0, largest), col("n").sum())
                        .collect(ONE_THREAD))
                .isInstanceOf(ComputeException.class)
                .hasMessageEndingWith("the total is " + largest.multiply(BigInteger.valueOf(ROWS)));
    }

    @Test
    void aProductIsCheckedFromTheFirstChunkInWhichItCouldOverflow() {
        DataFrame rows = chunks(DataType.INT64, 2L, 3_037_000_499L, 3_037_000_500L);
        Expr square = col("n").mul(col("n")).max();
        assertThat(grouped(rows.head(2L * ROWS), square)
                        .collect(ONE_THREAD)
                        .item()
                        .value())
                .isEqualTo(3_037_000_499L * 3_037_000_499L);
        assertThatThrownBy(() -> grouped(rows, square).collect(ONE_THREAD))
                .isInstanceOf(ComputeException.class)
                .hasMessageEndingWith("at row " + 2 * ROWS + " of the source");
    }

    @Test
    void aDecimalProductWidensFromTheFirstChunkThatNeedsIt() {
        BigDecimal small = new BigDecimal("1.25");
        BigDecimal large = new BigDecimal("9999999999999.99");
        DataFrame rows = chunks(DataType.decimal(15, 2), small, large, small);
        assertThat(grouped(rows, col("n").mul(col("n")).sum())
                        .collect(ONE_THREAD)
                        .item()
                        .value())
                .isEqualTo(large.pow(2).add(small.pow(2)).add(small.pow(2)).multiply(BigDecimal.valueOf(ROWS)));
    }

    @Test
    void theFewRowsThatAFilterDropsNeitherCountNorRaise() {
        long[] values = LongStream.range(0, ROWS)
                .map(row -> row % 100 == 7 ? Long.MAX_VALUE : 2)
                .toArray();
        int[] keys = IntStream.range(0, ROWS)
                .map(row -> row % 100 == 7 ? 9 : row % 2)
                .toArray();
        DataFrame totals = DataFrame.of(Series.ofInt("k", keys), Series.ofLong("n", values))
                .lazy()
                .filter(col("n").lt(10))
                .groupBy("k")
                .agg(col("n").mul(3).sum(), col("n").max().alias("most"), len())
                .collect();
        assertThat(totals)
                .isEqualTo(DataFrame.of(
                        Series.ofInt("k", 0, 1),
                        Series.ofLong("n", 15_000, 14_700),
                        Series.ofLong("most", 2, 2),
                        Series.ofLong("len", 2500, 2450)));
    }
}
