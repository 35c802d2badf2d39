package io.broadhead.property.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.broadhead.Series;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.SortOrder;
import io.broadhead.gpu.runtime.Gpu;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The methods of a series that order its values or tell them apart run on the process's device.
class EagerOrderTest {
    private static final int ROWS = 9000;
    private static final Series WORDS = Series.of(
            "word",
            DataType.STRING,
            new Random(1)
                    .ints(ROWS, 0, 50)
                    .mapToObj(i -> i == 0 ? null : "w" + i)
                    .toList());

    @AfterEach
    void restore() {
        Poses.restore();
    }

    static Stream<Named<UnaryOperator<Series>>> calls() {
        return Stream.of(
                Named.of("sort", series -> series.sort(SortOrder.DESCENDING)),
                Named.of("argSort", Series::argSort),
                Named.of("argSort descending", series -> series.argSort(SortOrder.DESCENDING)),
                Named.of("topK", series -> series.topK(300)),
                Named.of("bottomK", series -> series.bottomK(300)),
                Named.of("partitionNth", series -> series.partitionNth(300)),
                Named.of("take", series -> series.take(Series.of("at", DataType.INT16, 7, null, 0, 7))),
                Named.of("unique", Series::unique),
                Named.of("unique sorted", series -> series.unique(DistinctOrder.SORTED)),
                Named.of("dictionaryCodes", Series::dictionaryCodes),
                Named.of("dictionaryEncode", Series::dictionaryEncode));
    }

    /// The call is made again, since a call on few rows keeps its plan from the second time on.
    @ParameterizedTest
    @MethodSource("calls")
    void aCallGivesTheCpusValuesAndFailsWithTheDevice(UnaryOperator<Series> call) {
        System.setProperty("broadhead.device", "cpu");
        Series expected = call.apply(WORDS);
        assertThat(call.apply(WORDS)).isEqualTo(expected);

        Poses.open("");
        assertThat(call.apply(WORDS)).isEqualTo(expected);
        System.setProperty("broadhead.emulator.fail", "run:1+");
        assertThatThrownBy(() -> call.apply(WORDS)).isInstanceOf(DeviceException.class);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, ROWS})
    void anIndexOutOfRangeIsWordedAlike(long index) {
        Series indices = Series.ofLong("at", 0, index);
        System.setProperty("broadhead.device", "cpu");
        Throwable expected = catchThrowable(() -> WORDS.take(indices));

        Poses.open("");
        assertThatThrownBy(() -> WORDS.take(indices))
                .isInstanceOf(ComputeException.class)
                .hasMessage(expected.getMessage());
    }

    @Test
    void aDictionaryLeavesTheDeviceAsCodes() {
        Gpu gpu = Poses.open("discrete");
        long before = gpu.traffic().fetched();

        assertThat(WORDS.dictionaryEncode().toList()).isEqualTo(WORDS.toList());
        assertThat(gpu.traffic().fetched() - before).isBetween(4L * ROWS, 5L * ROWS);
    }
}
