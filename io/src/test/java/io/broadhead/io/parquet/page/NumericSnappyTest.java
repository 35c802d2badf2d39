package io.broadhead.io.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class NumericSnappyTest {
    private static final int OFFSET = 5;

    private final Random random = new Random(1);

    private static byte[] words(int count, LongSupplier values) {
        ByteSink sink = new ByteSink();
        LongStream.generate(values).limit(count).forEach(value -> sink.put(value, Long.BYTES));
        return Arrays.copyOf(sink.array(), sink.size());
    }

    private static byte[] compress(byte[] plain) {
        Compressor library = SnappyCompressor.create();
        byte[] out = new byte[library.maxCompressedLength(plain.length)];
        return Arrays.copyOf(out, library.compress(plain, 0, plain.length, out, 0, out.length));
    }

    private static Optional<byte[]> decompress(byte[] compressed, int size) {
        byte[] out = new byte[OFFSET + size + PageBuffer.SLACK];
        return NumericSnappy.tryDecompress(ByteCursor.ofCopy(compressed, 0, compressed.length), out, OFFSET, size)
                ? Optional.of(Arrays.copyOfRange(out, OFFSET, OFFSET + size))
                : Optional.empty();
    }

    @Test
    void numbersOfEveryMagnitudeComeBack() {
        for (int bits = 20; bits < Long.SIZE - 1; bits++) {
            long bound = 1L << bits;
            for (int count : new int[] {1, 7, 20_000}) {
                byte[] plain = words(count, () -> random.nextLong(bound));
                Optional<byte[]> decoded = decompress(compress(plain), plain.length);
                assertThat(decoded.isPresent() || bits > 32).isTrue();
                decoded.ifPresent(bytes -> assertThat(bytes).isEqualTo(plain));
            }
        }
    }

    @Test
    void copiesThatOverlapThemselvesRepeat() {
        for (int period = 1; period < 20; period++) {
            byte[] plain = new byte[700];
            for (int i = 0; i < plain.length; i++) {
                plain[i] = (byte) (i % period);
            }
            assertThat(decompress(compress(plain), plain.length).orElseThrow()).isEqualTo(plain);
        }
    }

    @Test
    void aDistanceMayTakeFourBytes() {
        assertThat(decompress(new byte[] {5, 0b100, 'a', 'b', 0b1011, 2, 0, 0, 0}, 5)
                        .orElseThrow())
                .asString()
                .isEqualTo("ababa");
    }

    @Test
    void otherDataIsLeftToTheLibrary() {
        byte[] plain = words(20_000, () -> random.nextInt(3));
        assertThat(decompress(compress(plain), plain.length)).isEmpty();
    }

    @Test
    void damageIsRefusedOrReadsAsInTheLibrary() {
        byte[] plain = words(300, () -> random.nextInt(1 << 20));
        int accepted = 0;
        for (int copy = 0; copy < 5000; copy++) {
            byte[] damaged = compress(plain);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Optional<byte[]> ours;
            try {
                ours = decompress(damaged, plain.length);
            } catch (Unreadable | IndexOutOfBoundsException _) {
                continue;
            }
            if (ours.isPresent()) {
                byte[] theirs = new byte[plain.length];
                SnappyDecompressor.create().decompress(damaged, 0, damaged.length, theirs, 0, theirs.length);
                assertThat(ours.get()).isEqualTo(theirs);
                accepted++;
            }
        }
        assertThat(accepted).isBetween(1, 4999);
    }
}
