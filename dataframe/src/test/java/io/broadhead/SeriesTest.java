package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.SortOrder;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SeriesTest {
    private final Series a = Series.ofLong("a", 1, 2, 3);
    private final Series b = Series.of("b", DataType.INT16, -7, null, -3);

    @Test
    void arithmeticKeepsTheNameAndPropagatesNull() {
        assertThat(a.add(b)).isEqualTo(Series.of("a", DataType.INT64, -6, null, 0));
        assertThat(a.add(b).gt(-1).toList()).containsExactly(false, null, true);
        assertThat(a.mul(Series.ofLong("one", 10)).toLongArray()).containsExactly(10, 20, 30);
    }

    @Test
    void functionsOfSeveralColumnsStartFromTheFirst() {
        assertThat(b.coalesce(null, a).toList()).containsExactly(-7L, 2L, -3L);
        assertThat(b.lt(-5).caseWhen("low", a.eq(2), "gap", null).toList()).containsExactly("low", "gap", null);
        assertThat(a.makeStruct(b).get(2)).isEqualTo(Map.of("a", 3L, "b", (short) -3));
        assertThat(a.cov(b).asDouble()).isEqualTo(4);
        assertThat(a.cov(b, 0).asDouble()).isEqualTo(2);
        assertThat(a.corr(b.neg()).asDouble()).isCloseTo(-1, within(1e-15));
    }

    @Test
    void horizontalFunctionsStartFromASeries() {
        assertThat(b.sumHorizontal(a, 10).toList()).containsExactly(4L, 12L, 10L);
        assertThat(b.sumHorizontal(List.of(a), false).toList()).containsExactly(-6L, null, 0L);
        assertThat(b.meanHorizontal(a).toList()).containsExactly(-3.0, 2.0, 0.0);
        assertThat(b.meanHorizontal(List.of(a), false).toList()).containsExactly(-3.0, null, 0.0);
        assertThat(b.lt(-5).anyHorizontal(a.eq(2)).toList()).containsExactly(true, true, false);
        assertThat(b.lt(-5).allHorizontal(a.lt(3)).toList()).containsExactly(true, null, false);
        assertThat(a.concatStr("a", b).toList()).containsExactly("1a-7", null, "3a-3");
        assertThat(a.concatStr(List.of(b), ":", true).toList()).containsExactly("1:-7", "2", "3:-3");
    }

    @Test
    void timesAndRangesAreMadeFromASeries() {
        Series two = Series.ofLong("n", 2);
        Series day = Series.ofLong("y", 2024).makeDate(two, 29);
        Series stamp = Series.ofLong("y", 2024).makeTimestamp(two, 29, 1, 2, 3);

        assertThat(day.get(0)).isEqualTo(LocalDate.of(2024, 2, 29));
        assertThat(stamp.get(0)).isEqualTo(LocalDateTime.of(2024, 2, 29, 1, 2, 3));
        assertThat(two.makeDuration(CalendarUnit.HOUR).get(0)).isEqualTo(Duration.ofHours(2));
        assertThat(day.add(two.makeInterval(1, 0)).cast(DataType.DATE).get(0)).isEqualTo(LocalDate.of(2024, 4, 30));
        assertThat(two.fromEpoch().get(0)).isEqualTo(LocalDateTime.of(1970, 1, 1, 0, 0, 2));
        assertThat(two.fromEpoch(CalendarUnit.DAY).get(0)).isEqualTo(LocalDate.of(1970, 1, 3));
        assertThat(two.intRanges(5).get(0)).isEqualTo(List.of(2L, 3L, 4L));
        assertThat(day.dateRanges(LocalDate.of(2024, 3, 2), "2d").get(0)).hasToString("[2024-02-29, 2024-03-02]");
        assertThat(stamp.datetimeRanges(LocalDateTime.of(2024, 2, 29, 3, 0), "1h")
                        .get(0))
                .hasToString("[2024-02-29T01:02:03, 2024-02-29T02:02:03]");
        assertThat(two.makeTime(30, 0)
                        .timeRanges(LocalTime.of(4, 30), "1h", Closed.RIGHT)
                        .get(0))
                .hasToString("[03:30, 04:30]");
        assertThat(day.dt().businessDayCount(LocalDate.of(2024, 3, 5)).get(0)).isEqualTo(3);
    }

    @Test
    void furtherKeysSettleTheTiesOfALexsort() {
        Series cities = Series.ofString("city", "b", null, "a", "b", "b");
        Series prices = Series.ofLong("price", 7, 0, 0, 9, 7);

        assertThat(cities.lexsort(SortOrder.DESCENDING, prices).toList()).containsExactly(0L, 4L, 3L, 2L, 1L);
        assertThat(DataFrame.of(cities, prices)
                        .select(Exprs.col("city").lexsort(SortOrder.ASCENDING, Exprs.desc("price"))))
                .isEqualTo(Series.ofLong("city", 2, 3, 0, 4, 1).toFrame());
    }

    @Test
    void seriesOfDifferentLengthsAreRefused() {
        assertThatThrownBy(() -> a.add(Series.ofLong("c", 1, 2)))
                .hasMessage("the series \"c\" has 2 rows, and the frame that it meets has 3");
        assertThatThrownBy(() -> DataFrame.of(a, Series.ofLong("c", 1)))
                .hasMessage("the column \"c\" has 1 rows, and the frame has 3");
    }

    @Test
    void picksRows() {
        assertThat(a.filter(b.lt(0)).toList()).containsExactly(1L, 3L);
        assertThat(a.slice(1, 5).toList()).containsExactly(2L, 3L);
        assertThat(a.tail(2).head(1).toList()).containsExactly(2L);
        assertThat(Series.ofString("s", "x", null, "a string past twelve bytes")
                        .take(Series.of("i", DataType.UINT8, 2, null, 1, 0))
                        .toList())
                .containsExactly("a string past twelve bytes", null, null, "x");
        assertThat(a.head(0).take(Series.of("i", DataType.INT8, (Object) null)).toList())
                .containsExactly((Object) null);
        assertThatThrownBy(() -> a.take(Series.ofInt("i", -1)))
                .hasMessage("take got the index -1 for 3 rows, at row 0");
        assertThatThrownBy(() -> a.get(3)).hasMessage("no row 3 among 3 rows");
    }

    @Test
    void sortsAndRanks() {
        assertThat(b.sort().toList()).containsExactly((short) -7, (short) -3, null);
        assertThat(b.argSort(SortOrder.DESCENDING).toLongArray()).containsExactly(2, 0, 1);
        assertThat(a.topK(2).toIntArray()).containsExactly(3, 2);
        assertThat(a.bottomK(1).toDoubleArray()).containsExactly(1.0);
    }

    @Test
    void aPrimitiveArrayRefusesNullsAndFractions() {
        assertThatThrownBy(b::toLongArray).hasMessageContaining("\"b\" has nulls");
        assertThatThrownBy(Series.ofDouble("d", 1.5)::toLongArray).hasMessageContaining("1.5");
    }

    @Test
    void equalityIgnoresChunksAndTellsTheZerosApart() {
        Series values = Series.ofDouble("d", Double.NaN, 0.0);
        Series joined = DataFrame.concat(
                        values.head(1).toFrame(), values.tail(1).toFrame())
                .column("d");
        assertThat(joined)
                .isEqualTo(values)
                .hasSameHashCodeAs(values)
                .isNotEqualTo(Series.ofDouble("d", Double.NaN, -0.0));
    }

    @Test
    void keepsEveryValueAcrossBatches() {
        boolean[] flags = new boolean[5000];
        flags[4097] = true;
        assertThat(Series.ofBoolean("f", flags).argSort(SortOrder.DESCENDING).get(0))
                .isEqualTo(4097L);
        double[] numbers = new Random(1).doubles(5000).toArray();
        assertThat(Series.ofDouble("d", numbers).toDoubleArray()).isEqualTo(numbers);
    }
}
