package io.broadhead.gpu.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Buffer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundleTest {
    /// Enough for a device that shares the host's memory to read them in place.
    private static final int WORDS = 1 << 12;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4, 8})
    void wordsLieInLineWhereverTheHostHasThem(int skipped) {
        long[] words = LongStream.range(0, WORDS).map(i -> i * i).toArray();
        MemorySegment host =
                Arena.ofAuto().allocate(Long.BYTES * WORDS + skipped, 64).asSlice(skipped);
        host.copyFrom(MemorySegment.ofArray(words));
        Shader.Kernel addMisalignment = Shader.of(
                        TestDevice.kernel("test", "out[GRID_INDEX] = in[GRID_INDEX] + (ulong)in % 8;"))
                .kernel("test");

        long[] read = TestDevice.with(work -> {
            Buffer out = work.allocateLongs(WORDS);
            work.dispatch(
                    addMisalignment,
                    WORDS,
                    Bundle.of(work, List.of(host), Long.BYTES).buffers().getFirst(),
                    out);
            return work.readLongs(out, WORDS);
        });

        assertThat(read).isEqualTo(words);
    }
}
