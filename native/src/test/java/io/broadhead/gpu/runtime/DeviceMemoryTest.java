package io.broadhead.gpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.LimitException;
import io.broadhead.gpu.Fault;
import io.broadhead.gpu.Pose;
import io.broadhead.gpu.TestDevice;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class DeviceMemoryTest {
    private static final int MEGABYTE = 1 << 20;

    /// Makes a buffer resident, even past the residents' budget.
    private static Kept keep(Work work, String source, Buffer buffer) {
        work.run();
        Kept kept = new Kept(List.of(buffer.allocation));
        work.gpu().residents().add(source, buffer, kept);
        return kept;
    }

    private static Kept keep(Gpu gpu, String source, long bytes) {
        return TestDevice.with(gpu, work -> keep(work, source, work.allocate(bytes)));
    }

    @ParameterizedTest
    @MethodSource("io.broadhead.gpu.Pose#devices")
    void keptBuffersLastUntilTheyAreForgottenAndUnused(Gpu gpu) {
        record Made(Buffer squares, Kept kept) {}
        long before = gpu.usedBytes();
        long[] numbers = Squares.numbers(1024);
        Made made = TestDevice.with(gpu, work -> {
            Buffer squares = Squares.of(work, Squares.upload(work, numbers), numbers.length);
            return new Made(squares, keep(work, "squares", squares));
        });
        assertThat(gpu.usedBytes() - before).isEqualTo(made.kept.bytes()).isEqualTo(8192);
        assertThat(made.kept.isUsed()).isFalse();
        TestDevice.use(gpu, work -> {
            assertThat(work.resident("squares", Buffer.class, () -> Buffer.NONE))
                    .isSameAs(made.squares);
            assertThat(made.kept.isUsed()).isTrue();
            gpu.residents().forget("squares");
            Squares.check(gpu, numbers.length);
            assertArrayEquals(Squares.expected(numbers), work.readLongs(made.squares, numbers.length));
        });
        assertThat(gpu.usedBytes()).isEqualTo(before);
        TestDevice.use(gpu, work -> assertThat(work.isResident("squares")).isFalse());
    }

    @ParameterizedTest
    @EnumSource
    void aSecondRunAsksTheDriverForNoMemory(Pose pose) {
        Gpu gpu = pose.open("");
        Squares.check(gpu, 5000);
        try (Fault _ = new Fault("allocate:1+")) {
            Squares.check(gpu, 4990);
        }
    }

    @Test
    void thePoolGivesWayToALargerBuffer() {
        Gpu gpu = Pose.DISCRETE.open("memory=" + MEGABYTE);
        Squares.check(gpu, 1000);
        assertThat(keep(gpu, "all", MEGABYTE).bytes()).isEqualTo(MEGABYTE);
    }

    @Test
    void aShortageEvictsNoMoreThanItMust() {
        Gpu gpu = Pose.DISCRETE.open("memory=" + 4 * MEGABYTE);
        List<String> sources = List.of("first", "second", "third");
        sources.forEach(source -> keep(gpu, source, MEGABYTE));
        TestDevice.use(gpu, work -> {
            var _ = work.allocate(2 * MEGABYTE);
            assertThat(sources).filteredOn(work::isResident).containsExactly("second", "third");
            assertThat(work.fits(2 * MEGABYTE)).isTrue();
            assertThat(work.fits(2 * MEGABYTE + 1)).isFalse();
            assertThatThrownBy(() -> work.allocate(3 * MEGABYTE))
                    .isInstanceOf(NoRoom.class)
                    .hasMessageContaining("2097152 of its 4194304 are in use");
        });
    }

    @Test
    void spentScratchIsFreedBeforeGivingUp() {
        TestDevice.use(Pose.DISCRETE.open("memory=" + MEGABYTE), work -> {
            for (int count = 30_000; count < 30_005; count++) {
                int rows = count;
                var _ = work.scoped(() -> {
                    var _ = Squares.of(work, work.allocateLongs(rows), rows);
                    return Buffer.NONE;
                });
            }
            Squares.check(work, 1000);
        });
    }

    @Test
    void theQuerysLimitBoundsWhatFits() {
        try (MemoryBudget memory = new MemoryBudget(OptionalLong.of(1000));
                Work work = TestDevice.gpu().begin(Context.alone(memory))) {
            var _ = work.allocate(400);
            assertThat(work.fits(600)).isTrue();
            assertThat(work.fits(601)).isFalse();
            assertThatThrownBy(() -> work.allocate(601)).isInstanceOf(LimitException.class);
        }
    }
}
