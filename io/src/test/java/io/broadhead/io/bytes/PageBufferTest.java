package io.broadhead.io.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.memory.MemoryBudget;
import org.junit.jupiter.api.Test;

class PageBufferTest {
    private static final int SIZE = 21 << 20;

    @Test
    void aRecycledArrayGoesToOneLaterBufferAndIsCountedAgain() {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            PageBuffer first = new PageBuffer(memory);
            byte[] array = first.take(SIZE);
            long counted = memory.reserved();
            first.recycle();

            assertThat(memory.reserved()).isZero();
            assertThat(new PageBuffer(memory).take(SIZE)).isSameAs(array);
            assertThat(memory.reserved()).isEqualTo(counted);
            assertThat(first.take(SIZE)).isNotSameAs(array);
        }
    }
}
