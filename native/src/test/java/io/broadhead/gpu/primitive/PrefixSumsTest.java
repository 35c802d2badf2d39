package io.broadhead.gpu.primitive;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefixSumsTest {
    /// The last size has more tiles than the one threadgroup that scans them has threads.
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2048, 2049, 530_000})
    void sumsWhatTheCountCoversAndTotalsPast32Bits(int count) {
        int[] words = new SplittableRandom(count).ints(count + 2 - count % 2).toArray();
        int[] expected = words.clone();
        long total = 0;
        for (int i = 0; i < count; i++) {
            expected[i] = (int) total;
            total += Integer.toUnsignedLong(words[i]);
        }
        long given = TestDevice.with(work -> {
            Buffer buffer = work.words(MemorySegment.ofArray(words).toArray(ValueLayout.JAVA_LONG_UNALIGNED));
            Buffer sum = PrefixSums.inPlace(
                    work, buffer, new Count(count == 2048 ? count : words.length, work.words(count)));
            assertThat(work.readInts(buffer, words.length)).isEqualTo(expected);
            return work.readLongs(sum, 1)[0];
        });
        assertThat(given).isEqualTo(total);
    }
}
