package io.broadhead.gpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.broadhead.gpu.Fault;
import io.broadhead.gpu.Pose;
import io.broadhead.gpu.TestDevice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class WorkTest {
    private static final String DEVICES = "io.broadhead.gpu.Pose#devices";

    /// The parts fill each of CUDA's two pinned stages more than once, and end on no boundary.
    @ParameterizedTest
    @MethodSource(DEVICES)
    void partsArriveEndToEndAndComeBack(Gpu gpu) {
        byte[] bytes = new byte[19_000_003];
        new SplittableRandom(1).nextBytes(bytes);
        int[] cuts = {0, 0, 1, 300, 9_000_001, 9_000_008, bytes.length};
        byte[] back = new byte[bytes.length - 5];
        TestDevice.use(gpu, work -> {
            Buffer copy = work.upload(IntStream.range(1, cuts.length)
                    .mapToObj(i -> MemorySegment.ofArray(bytes).asSlice(cuts[i - 1], cuts[i] - cuts[i - 1]))
                    .toList());
            work.read(copy.skip(5), MemorySegment.ofArray(back));
            assertThat(work.traffic().sent()).isEqualTo(bytes.length);
            assertThat(work.traffic().fetched()).isEqualTo(back.length);
        });
        assertArrayEquals(Arrays.copyOfRange(bytes, 5, bytes.length), back);
    }

    @ParameterizedTest
    @MethodSource(DEVICES)
    void memoryIsCopiedOnlyWhereItIsNotUnified(Gpu gpu) {
        long[] numbers = Squares.numbers(10_001);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment host =
                    arena.allocateFrom(ValueLayout.JAVA_LONG, numbers).asSlice(Long.BYTES);
            TestDevice.use(gpu, work -> {
                assertArrayEquals(
                        Arrays.copyOfRange(Squares.expected(numbers), 1, numbers.length),
                        work.readLongs(Squares.of(work, work.wrap(host), 10_000), 10_000));
                assertThat(work.traffic().sent()).isEqualTo(gpu.facts().unified() ? 0 : host.byteSize());
            });
        }
    }

    /// The stand-in runs a kernel only when something waits for it.
    @Test
    void aCopyToCudaDoesNotWaitForEarlierKernels() {
        TestDevice.use(Pose.CUDA.open(""), work -> {
            var _ = Squares.of(work, work.words(3), 1);
            try (Fault fault = new Fault("run:1")) {
                var _ = Squares.upload(work, new long[3_000_000]);
                assertThat(fault.hasStruck()).isFalse();
                assertThatThrownBy(work::close).hasMessageContaining("killed a kernel");
            }
        });
    }

    /// Emulated Metal kills a command buffer with more threads than it has said that it takes.
    @ParameterizedTest
    @EnumSource(names = {"UNIFIED", "CUDA"})
    void longWorkIsSplitIntoCommandBuffers(Pose pose) {
        Gpu gpu = pose.open("batch=1024");
        assertThat(gpu.facts().threadsPerBatch()).isEqualTo(1024);
        IntStream.of(600, 1024, 1025, 5000).forEach(count -> Squares.check(gpu, count));
    }

    @ParameterizedTest
    @MethodSource(DEVICES)
    void threadsShareADevice(Gpu gpu) throws Exception {
        long before = gpu.usedBytes();
        int threads = 12;
        CyclicBarrier start = new CyclicBarrier(threads);
        List<Callable<Void>> tasks = IntStream.range(0, threads)
                .<Callable<Void>>mapToObj(thread -> () -> {
                    start.await();
                    for (int round = 0; round < 20; round++) {
                        Squares.check(gpu, 1000 + thread + round);
                    }
                    return null;
                })
                .toList();
        try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            for (Future<Void> result : pool.invokeAll(tasks)) {
                result.get();
            }
        }
        assertThat(gpu.usedBytes()).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource(DEVICES)
    void aFreedBufferNeverReachesTheDevice(Gpu gpu) {
        Buffer freed = TestDevice.with(gpu, work -> work.allocateLongs(1));
        TestDevice.use(gpu, work -> {
            assertThatIllegalStateException().isThrownBy(() -> Squares.of(work, freed, 1));
            assertThatIllegalStateException().isThrownBy(() -> work.readLongs(freed, 1));
            assertThatThrownBy(() -> work.readLongs(work.allocateLongs(1), 2))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            work.close();
            assertThatIllegalStateException().isThrownBy(() -> work.allocate(1));
        });
    }
}
