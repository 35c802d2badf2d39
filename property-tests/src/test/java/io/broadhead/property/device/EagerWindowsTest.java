package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.engine.column.Column;
import io.broadhead.expr.ComputeException;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// The window functions of a series and a frame, on the process's device.
class EagerWindowsTest {
    /// Enough that a result stays on the device.
    private static final int ROWS = 2000;

    private static final Series X = Series.ofLong("x", LongStream.range(0, ROWS).toArray());

    @BeforeEach
    void open() {
        var _ = Poses.open("discrete");
    }

    @AfterEach
    void restore() {
        Poses.restore();
    }

    private static void assertMadeOnDevice(Series result, LongFunction<@Nullable Long> expected) {
        assertThat(Column.of(result).isOnlyOnDevice()).isTrue();
        assertThat(result.toList())
                .isEqualTo(LongStream.range(0, ROWS).mapToObj(expected).toList());
    }

    @Test
    void resultsStayOnTheDevice() {
        assertMadeOnDevice(X.cumSum(), row -> row * (row + 1) / 2);
        assertMadeOnDevice(X.cumSum().diff(1), row -> row == 0 ? null : row);
        assertMadeOnDevice(X.rollingSum(3), row -> row < 2 ? null : 3 * row - 3);
        assertMadeOnDevice(X.shift(-2).forwardFill(), row -> Math.min(row + 2, ROWS - 1));
    }

    @Test
    void aFrameHasPartitionsAndOrders() {
        DataFrame frame = DataFrame.of(
                X,
                Series.ofLong(
                        "parity", LongStream.range(0, ROWS).map(row -> row % 2).toArray()));

        assertMadeOnDevice(
                frame.select(col("x").cumCount(true).over("parity", asc("x"))).column("x"),
                row -> (ROWS + 1 - row) / 2);
    }

    @Test
    void anOverflowNamesItsRow() {
        assertThatThrownBy(Series.ofLong("x", 1, Long.MAX_VALUE - 1, 1, -5)::cumSum)
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("overflows i64 at row 2", "9223372036854775808");
    }
}
