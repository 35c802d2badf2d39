package io.broadhead.gpu;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.NoRoom;
import io.broadhead.gpu.runtime.Work;
import java.util.Arrays;
import java.util.OptionalLong;

/// Times the copy in `bandwidth.h`.
final class Bandwidth {
    private static final Shader SOURCE = Shader.file("bandwidth.h");
    private static final int UNIT_BYTES = 2 * Long.BYTES;

    /// Several copies share a round trip, so that its cost is a small part of their time.
    private static final int COPIES_PER_TRIAL = 4;

    private static final int TRIALS = 3;

    private Bandwidth() {}

    /// The bytes that were read or written in a second, in the best of a few trials.
    static double measure(Gpu gpu, long bytes) {
        long units = Math.max(1, Math.ceilDiv(bytes, UNIT_BYTES));
        try (MemoryBudget memory = new MemoryBudget(OptionalLong.of(Long.MAX_VALUE));
                Work work = gpu.begin(Context.alone(memory))) {
            Buffer from = work.allocateLongs(2 * units);
            Buffer to = work.allocateLongs(2 * units);
            work.dispatch(SOURCE.kernel("number_units"), units, from, Argument.word(units));
            work.run();
            long nanos = Long.MAX_VALUE;
            for (int trial = 0; trial < TRIALS; trial++) {
                long start = System.nanoTime();
                for (int copy = 0; copy < COPIES_PER_TRIAL; copy++) {
                    work.dispatch(SOURCE.kernel("copy_units"), units, from, to, Argument.word(units));
                }
                work.run();
                nanos = Math.min(nanos, System.nanoTime() - start);
            }
            long last = units - 1;
            if (!Arrays.equals(work.readLongs(to.skip(UNIT_BYTES * last), 2), new long[] {last, ~last})) {
                throw new DeviceException(gpu.name() + " did not copy a buffer of " + bytes + " bytes to its end");
            }
            return 2e9 * COPIES_PER_TRIAL * UNIT_BYTES * units / nanos;
        } catch (NoRoom e) {
            throw e.asFailure();
        }
    }
}
