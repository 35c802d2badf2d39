package io.broadhead.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatherTest {
    @Test
    void scatteredRowsMayRepeatOrBeNull() {
        int length = 700_000;
        int[] rows = new Random(1)
                .ints(400_000, -50_000, length)
                .map(row -> Math.max(row, Gather.NULL))
                .toArray();
        Column values = Column.rowNumbers(length + 5).slice(5, length);
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            List<Object> picked = new ArrayList<>();
            Gather.column(values, rows, new Context(memory, 3, Simd.best(), Thread.currentThread()))
                    .forEachBatch((batch, count) -> IntStream.range(0, count).forEach(i -> picked.add(batch.get(i))));
            assertThat(picked)
                    .isEqualTo(IntStream.of(rows)
                            .mapToObj(row -> row == Gather.NULL ? null : (Long) (row + 5L))
                            .toList());
        }
    }
}
