package io.broadhead.gpu.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.codegen.Shader;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/// A small job with a known answer, which uploads, chains two dispatches through scratch, and reads.
final class Squares {
    static final Shader SOURCE = Shader.of("""
            KERNEL(square, GLOBAL const ulong* from; GLOBAL ulong* to; ulong count;) {
                if (GRID_INDEX < in.count) {
                    in.to[GRID_INDEX] = in.from[GRID_INDEX] * in.from[GRID_INDEX];
                }
            }
            """);

    private Squares() {}

    static Buffer of(Work work, Buffer numbers, int count) {
        Buffer squares = work.allocateLongs(count);
        work.dispatch(SOURCE.kernel("square"), count, numbers, squares, Argument.word(count));
        return squares;
    }

    static Buffer upload(Work work, long[] numbers) {
        return work.upload(List.of(MemorySegment.ofArray(numbers)));
    }

    static long[] numbers(int count) {
        return new SplittableRandom(count).longs(count).toArray();
    }

    static long[] expected(long[] numbers) {
        return LongStream.of(numbers).map(number -> number * number).toArray();
    }

    static void check(Work work, int count) {
        long[] numbers = numbers(count);
        Buffer twice = work.scoped(() -> of(work, of(work, upload(work, numbers), count), count));
        assertArrayEquals(expected(expected(numbers)), work.readLongs(twice, count));
    }

    static void check(Gpu gpu, int count) {
        TestDevice.use(gpu, work -> check(work, count));
    }
}
