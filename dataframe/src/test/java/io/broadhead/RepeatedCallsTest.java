package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/// A call on a series is planned once when it is made again. That must not show.
class RepeatedCallsTest {
    private static final int TIMES = 4;

    private static Series longs(String name, Object... values) {
        return Series.of(name, DataType.INT64, values);
    }

    @Test
    void eachCallSeesItsOwnRowsAndNulls() {
        for (long n = 1; n <= TIMES; n++) {
            assertThat(longs("a", n, 2).add(longs("a", 10, 20))).isEqualTo(longs("a", n + 10, 22));
            assertThat(longs("a", null, n, 3).add(longs("a", 1, 1, null))).isEqualTo(longs("a", null, n + 1, null));
            assertThat(longs("a", n, 2).add(longs("a", 5))).isEqualTo(longs("a", n + 5, 7));
            assertThat(longs("a", n, null, 9).filter(Series.ofBoolean("keep", true, true, false)))
                    .isEqualTo(longs("a", n, null));
            assertThat(longs("a", n, null, 9).cumSum()).isEqualTo(longs("a", n, null, n + 9));
        }
    }

    @Test
    void callsOfSeveralStepsKeepNothingOfEarlierRows() {
        for (long n = TIMES; n > 0; n--) {
            Series some = longs("a", 9, null, n, 9, null);
            assertThat(some.unique()).isEqualTo(longs("a", 9, null, n));
            assertThat(some.countDistinct().asLong()).isEqualTo(2);
            assertThat(longs("a", n, null, 9).median().asDouble()).isEqualTo((n + 9) / 2.0);
            assertThat(some.argMin().asLong()).isEqualTo(2);
            assertThat(some.diff()).isEqualTo(longs("a", null, null, null, 9 - n, null));
            assertThat(some.dropNulls().sort()).isEqualTo(longs("a", n, 9, 9));
            assertThat(Series.ofDouble("a", -0.0, (double) n, 0.0).unique().toList())
                    .containsExactly(-0.0, (double) n);
            assertThat(Series.ofString("a", "x" + n, "y", "x" + n).unique())
                    .isEqualTo(Series.ofString("a", "x" + n, "y"));
        }
    }

    @Test
    void onePlanServesShortAndLongSeries() {
        for (long rows : new long[] {3, 100_000, 5, 70_000, 1, 200_000}) {
            Series ramp = Series.intRange("ramp", 0, rows, 1);
            assertThat(ramp.add(ramp).cumSum().max().asLong()).isEqualTo(rows * (rows - 1));
            assertThat(ramp.filter(ramp.gt(0)).length()).isEqualTo(rows - 1);
        }
    }

    @Test
    void anAggregateKeepsNothingOfEarlierRows() {
        for (long n = TIMES; n > 0; n--) {
            assertThat(longs("a", n, -n, null).max().value()).isEqualTo(n);
            assertThat(longs("a", null, null).max().value()).isNull();
            assertThat(longs("a", n, 1).sum().value()).isEqualTo(n + 1);
            assertThat(longs("a", n, 3 * n).var().value()).isEqualTo(2.0 * n * n);
            assertThat(Series.ofString("a", "x", "z" + n).max().value()).isEqualTo("z" + n);
            assertThat(Series.ofString("a", "x" + n, "y").first().value()).isEqualTo("x" + n);
        }
    }

    @Test
    void aFailureIsWordedAsEverAndLeavesNoTrace() {
        for (int time = 0; time < TIMES; time++) {
            assertThat(longs("a", 1, 2).mul(2)).isEqualTo(longs("a", 2, 4));
            assertThatThrownBy(() -> longs("a", 1, Long.MAX_VALUE).mul(2))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageEndingWith("overflows i64, at row 1 of the source");
            assertThat(longs("a", 1, 2).sum().asLong()).isEqualTo(3);
            assertThatThrownBy(() -> longs("a", 1, Long.MAX_VALUE).sum())
                    .hasMessageStartingWith("(sum (col \"a\")) overflows");
        }
    }

    @Test
    void literalsThatAreEqualButNotTheSameAreToldApart() {
        Series missing = Series.of("a", DataType.FLOAT64, (Object) null);
        for (int time = 0; time < TIMES; time++) {
            for (long bits : new long[] {0, 1L << 63, 0x7FF8L << 48, 0xFFF8L << 48}) {
                assertThat(missing.fillNull(Double.longBitsToDouble(bits))
                                .signbit()
                                .get(0))
                        .isEqualTo(bits < 0);
            }
        }
    }

    @Test
    void threadsShareACall() {
        assertThat(LongStream.range(0, 5000)
                        .parallel()
                        .filter(n -> longs("a", n, n).add(1).sum().asLong() != 2 * n + 2))
                .isEmpty();
    }
}
