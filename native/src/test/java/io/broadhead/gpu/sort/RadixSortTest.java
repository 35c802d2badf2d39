package io.broadhead.gpu.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.table.Picks;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RadixSortTest {
    /// The last size has more counts of digits than one tile of the scan.
    @ParameterizedTest
    @CsvSource({"0, 8", "1, 0", "33, 0", "33, 1", "4096, 32", "4097, 13", "9000, 17", "37000, 8"})
    void sortsWhatTheCountCoversStablyAndKeepsTheKeys(int count, int bits) {
        SplittableRandom random = new SplittableRandom(count);
        int[] keys = random.longs(2 * (count / 2) + 5000, 0, 1L << bits)
                .mapToInt(key -> (int) key)
                .toArray();
        int[] expected = IntStream.range(0, count)
                .boxed()
                .sorted((a, b) -> Integer.compareUnsigned(keys[a], keys[b]))
                .mapToInt(row -> row)
                .toArray();
        int[] sorted = TestDevice.with(work -> {
            Buffer buffer = work.words(MemorySegment.ofArray(keys).toArray(ValueLayout.JAVA_LONG_UNALIGNED));
            Picks order = RadixSort.byInts(
                    work, buffer, bits, new Count(count == 4096 ? count : keys.length, work.words(count)));
            assertThat(work.readInts(buffer, keys.length)).isEqualTo(keys);
            return work.readInts(order.rows(), work.settle(order.count()));
        });
        assertThat(sorted).isEqualTo(expected);
    }
}
