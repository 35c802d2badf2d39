package io.broadhead.io.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HybridTest {
    private static ByteCursor cursor(int... bytes) {
        ByteSink sink = new ByteSink();
        Arrays.stream(bytes).forEach(value -> sink.put(value, 1));
        return ByteCursor.ofCopy(sink.array(), 0, sink.size());
    }

    @Test
    void readsTheSpecificationsExampleAndThenARepeat() {
        int[] out = new int[10];
        new HybridDecoder(cursor(0b11, 0b10001000, 0b11000110, 0b11111010, 0b100, 5), 3).read(0, null, 10, out);
        assertThat(out).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 5, 5);
    }

    @Test
    void everyWidthReadsBackFromAnyStart() {
        Random random = new Random(1);
        for (int width = 0; width <= 32; width++) {
            int[] numbers = new int[6000];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = i % 1000 > 900 ? numbers[i - 1] : (int) random.nextLong(1L << width);
            }
            ByteSink sink = new ByteSink();
            HybridEncoder.write(numbers, 0, numbers.length, width, sink);
            HybridDecoder decoder = new HybridDecoder(ByteCursor.ofCopy(sink.array(), 0, sink.size()), width);
            for (int start = 0; start < numbers.length; start += random.nextInt(200)) {
                int[] out = new int[random.nextInt(Math.min(Batch.MAX_ROWS, numbers.length - start + 1))];
                decoder.read(start, null, out.length, out);
                assertThat(out).isEqualTo(Arrays.copyOfRange(numbers, start, start + out.length));
            }
        }
    }

    @Test
    void runsThatEndEarlyAreDamage() {
        for (ByteCursor runs : List.of(cursor(), cursor(0, 0, 0, 0), cursor(0b100, 1), cursor(0b101, 7))) {
            assertThatThrownBy(() -> new HybridDecoder(runs, 3).read(0, null, 3, new int[3]))
                    .isInstanceOf(Unreadable.class)
                    .hasMessageContaining("ends before its values do");
        }
    }

    @Test
    void aCodeOutsideItsDictionaryIsDamage() {
        for (DataType type : List.of(DataType.STRING, DataType.INT32, DataType.INT64)) {
            Codebook three = new Codebook(new Vec(type, 3), 3);
            // The code 3, repeated and then packed.
            for (ByteCursor page : List.of(cursor(2, 0b10000, 3), cursor(2, 0b11, 0, 0b1100))) {
                assertThatThrownBy(
                                () -> new DictionaryDecoder(page, three, new int[8]).read(0, null, 8, new Vec(type, 8)))
                        .isInstanceOf(Unreadable.class)
                        .hasMessageContaining("outside its dictionary");
            }
        }
    }

    @Test
    void bitsInShortRunsReadTheSameOnceJoined() {
        Random random = new Random(1);
        for (int oneIn : new int[] {2, 10, 100, 100_000}) {
            int[] bits =
                    random.ints(5003, 0, oneIn).map(draw -> draw == 0 ? 0 : 1).toArray();
            ByteSink sink = new ByteSink();
            HybridEncoder.write(bits, 0, bits.length, 1, sink);
            HybridDecoder joined = new HybridDecoder(ByteCursor.ofCopy(sink.array(), 0, sink.size()), 1)
                    .joined(bits.length, new PageBuffer(MemoryBudget.byDefault()));
            byte[] marks = new byte[bits.length + Long.BYTES];
            joined.readBits(3, bits.length - 3, marks);

            assertThat(IntStream.range(0, bits.length - 3).map(i -> marks[i]).toArray())
                    .isEqualTo(Arrays.copyOfRange(bits, 3, bits.length));
        }
    }
}
