package io.broadhead.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.LimitException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MemoryBudgetTest {
    private static final long MEBIBYTE = 1 << 20;

    @Test
    void refusesWhatWouldPassTheLimitUntilAChildGivesItsShareBack() {
        try (MemoryBudget budget = new MemoryBudget(OptionalLong.of(3 * MEBIBYTE))) {
            MemoryBudget child = budget.child();
            child.reserve(MEBIBYTE);
            var _ = child.allocate(MEBIBYTE);
            assertThatThrownBy(() -> budget.allocate(2 * MEBIBYTE))
                    .isInstanceOf(LimitException.class)
                    .hasMessageContaining("withMemoryLimit");
            child.close();
            assertThat(budget.allocate(3 * MEBIBYTE).segment().byteSize()).isEqualTo(3 * MEBIBYTE);
        }
    }

    @Test
    @Timeout(60)
    void aSliceKeepsASharedBufferAliveAndItReturnsOnceDropped() throws InterruptedException {
        long size = 96 * MEBIBYTE;
        List<MemorySegment> held = new ArrayList<>(List.of(sliceOfSharedBuffer(size)));
        System.gc();
        Thread.sleep(100);
        assertThat(BufferPool.bytesInUse()).isGreaterThanOrEqualTo(size);
        assertThat(held.removeFirst().get(JAVA_BYTE, 0)).isEqualTo((byte) 42);
        for (int tries = 0; tries < 1000 && BufferPool.bytesInUse() >= size; tries++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(BufferPool.bytesInUse()).isLessThan(size);
    }

    private static MemorySegment sliceOfSharedBuffer(long size) {
        try (MemoryBudget budget = MemoryBudget.byDefault()) {
            Block block = budget.allocate(size);
            block.segment().set(JAVA_BYTE, 1000, (byte) 42);
            return block.share(size).asSlice(1000, 1);
        }
    }
}
