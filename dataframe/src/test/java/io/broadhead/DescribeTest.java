package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DescribeTest {
    private static List<Object> statistics(Series values) {
        DataFrame summary = values.describe();
        assertThat(summary.column("statistic").toList())
                .containsExactly("count", "null_count", "mean", "std", "min", "25%", "50%", "75%", "max");
        assertThat(values.toFrame().lazy().describe()).isEqualTo(summary);
        return summary.column(values.name()).toList();
    }

    @Test
    void numbersOfEveryTypeAreDescribedAsFloats() {
        for (DataType type : List.of(
                DataType.UINT8, DataType.FLOAT32, DataType.decimal(30, 2), DataType.dictionary(DataType.INT64))) {
            assertThat(statistics(Series.of("n", type, 9, 1, null, 5, 9, 1)))
                    .containsExactly(5.0, 1.0, 5.0, 4.0, 1.0, 1.0, 5.0, 9.0, 9.0);
        }
        assertThat(statistics(Series.ofBoolean("b", true, false)))
                .containsExactly(2.0, 0.0, 0.5, null, 0.0, null, null, null, 1.0);
        assertThat(statistics(Series.ofLong("none")))
                .containsExactly(0.0, 0.0, null, null, null, null, null, null, null);
    }

    @Test
    void otherTypesAreDescribedAsText() {
        assertThat(statistics(Series.ofString("s", "b", null, "a")))
                .containsExactly("2", "1", null, null, "a", null, null, null, "b");
        assertThat(statistics(Series.of("l", DataType.list(DataType.INT32), List.of(1), null)))
                .containsExactly("1", "1", null, null, null, null, null, null, null);
        List<LocalDate> days = IntStream.of(1, 2, 3, 4, 15)
                .mapToObj(day -> LocalDate.of(1969, 1, day))
                .toList();
        assertThat(statistics(Series.of("d", DataType.DATE, days)))
                .containsExactly(
                        "5",
                        "0",
                        "1969-01-05",
                        null,
                        "1969-01-01",
                        "1969-01-02",
                        "1969-01-03",
                        "1969-01-04",
                        "1969-01-15");
    }

    @Test
    void aTimestampIsDescribedInItsZone() {
        Series times = Series.of(
                "t", DataType.timestamp(TimeUnit.SECOND, "Asia/Kolkata"), Instant.EPOCH, Instant.ofEpochSecond(20));
        assertThat(statistics(times).get(2)).isEqualTo("1970-01-01T05:30:10+05:30");
    }
}
