package io.broadhead.engine.aggregate.holistic;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.Schema;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeQuantileTest {
    private static final int ROWS = 80_001;

    /// With no margin the sample nearly always misleads.
    @ParameterizedTest
    @ValueSource(doubles = {0, 3.5})
    void theQuantileIsExactWhateverTheSampleSuggests(double margin) {
        Column shuffled = Column.ofBoxed(DataType.FLOAT64, ROWS, row -> (double) (row * 7919 % ROWS));
        Table values = new Table(Schema.of(List.of("x"), List.of(DataType.FLOAT64)), List.of(shuffled), ROWS);
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            Context context = new Context(memory, 2, Simd.best(), Thread.currentThread());
            for (int step = 0; step <= 256; step += step < 3 ? 1 : 11) {
                double q = step / 256.0;
                assertThat(WholeQuantile.of(values, new Quantile(q, Interpolation.LINEAR), false, margin, context)
                                .get(0))
                        .isEqualTo(q * (ROWS - 1));
            }
        }
    }
}
