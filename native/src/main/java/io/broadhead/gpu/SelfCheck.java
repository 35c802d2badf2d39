package io.broadhead.gpu;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Work;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/// The known-answer check that a device passes before it is used. The answers are the JVM's own.
final class SelfCheck {
    private static final int THREADS = 2 * Work.GROUP_SIZE;

    /// What `self_check.h` computes for each thread, in order.
    private static final List<String> QUESTIONS = List.of(
            "a Float64 product and sum",
            "a Float64 quotient",
            "a Float64 square root",
            "a Float32 product and sum",
            "a Float32 difference",
            "a 128-bit product",
            "a 64-bit quotient",
            "a count of bits",
            "a vote of 32 threads",
            "a sum over a threadgroup");

    static final Shader SOURCE = Shader.file("self_check.h");

    private SelfCheck() {}

    /// @throws DeviceException naming the first thing that the device got wrong
    static void verify(Gpu gpu, Shader shader) {
        long[] operands = operands();
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Work work = gpu.begin(Context.alone(memory))) {
            Buffer answers = work.allocateLongs((long) QUESTIONS.size() * THREADS);
            Buffer counters = work.words(0);
            work.dispatch(shader.kernel("self_check"), THREADS, work.words(operands), answers, counters);
            long[] given = work.readLongs(answers, QUESTIONS.size() * THREADS);
            for (int thread = 0; thread < THREADS; thread++) {
                long[] expected = answers(operands, thread);
                for (int i = 0; i < expected.length; i++) {
                    require(gpu, QUESTIONS.get(i), given[thread * expected.length + i], expected[i]);
                }
            }
            require(gpu, "a count made by atomics", work.readLongs(counters, 1)[0], (THREADS / 16L) << 32 | THREADS);
        }
    }

    /// Each word is a Float64, and its low half a Float32. All are below 2, so no answer is a NaN, whose bits
    /// differ between processors. Every fourth pair is subnormal.
    private static long[] operands() {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, 2 * THREADS)
                .mapToLong(i -> i / 2 % 4 == 0
                        ? random.nextLong() & 0x800FFFFF807FFFFFL
                        : (random.nextLong() & 0x803FFFFF81FFFFFFL) | 0x3FC000003E000000L)
                .toArray();
    }

    private static long[] answers(long[] operands, int thread) {
        long a = operands[2 * thread];
        long b = operands[2 * thread + 1];
        double x = Double.longBitsToDouble(a);
        double y = Double.longBitsToDouble(b);
        float p = Float.intBitsToFloat((int) a);
        float q = Float.intBitsToFloat((int) b);
        long vote = 0;
        for (int lane = 0; lane < Integer.SIZE; lane++) {
            vote |= (operands[2 * (thread - thread % Integer.SIZE + lane)] & 1) << lane;
        }
        long sum = 0;
        for (int earlier = thread - thread % Work.GROUP_SIZE; earlier < thread; earlier++) {
            sum += operands[2 * earlier] & 0xFF;
        }
        return new long[] {
            Double.doubleToRawLongBits(x * y + x),
            Double.doubleToRawLongBits(x / y),
            Double.doubleToRawLongBits(Math.sqrt(Math.abs(x))),
            Integer.toUnsignedLong(Float.floatToRawIntBits(p * q + p)),
            Integer.toUnsignedLong(Float.floatToRawIntBits(p - q)),
            Math.multiplyHigh(a, b),
            a / (b >>> 24),
            Long.numberOfLeadingZeros(a >>> (b & 63)),
            vote,
            sum
        };
    }

    private static void require(Gpu gpu, String question, long given, long expected) {
        if (given != expected) {
            throw new DeviceException("%s failed its check: it gave 0x%x for %s, where 0x%x is right"
                    .formatted(gpu.name(), given, question, expected));
        }
    }
}
