package io.broadhead.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.property.run.DuckDb;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// The way to the second oracle and back loses nothing.
class DuckDbTest {
    private static final DataFrame FRAME = DataFrame.of(
            Series.of("x", DataType.FLOAT64, 0.0, -0.0, Double.NaN, null, 0.0, -0.0),
            Series.of("n", DataType.INT8, 1, 2, 3, null, -128, 127),
            Series.ofString("a \"name\"", "", null, "\0", "é", "it's", ""));

    @Test
    void aFrameComesBackUnchanged() {
        assertThat(DuckDb.frame("FROM t", Map.of("t", FRAME))).isEqualTo(FRAME);
        assertThat(DuckDb.frame("FROM t", Map.of("t", FRAME.head(0)))).isEqualTo(FRAME.head(0));
    }

    @Test
    void rowsAreNumberedFromZero() {
        String sql = "SELECT list(rowid ORDER BY rowid), DATE '2024-02-29' FROM t WHERE %s = %s"
                .formatted(DuckDb.name("a \"name\""), DuckDb.text(""));
        assertThat(DuckDb.rows(sql, Map.of("t", FRAME)))
                .containsExactly(List.of(List.of(0L, 5L), LocalDate.of(2024, 2, 29)));
    }
}
