package io.broadhead.io.bytes;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// Large arrays that one scan has finished with, for the next. A new one must be zeroed, and one of a few megabytes
/// starts a collection. The collector may take them back at any time.
final class SpareArrays {
    private static final int FEWEST_BYTES = 64 << 10;
    private static final long MOST_BYTES_IN_ALL = 64 << 20;

    private record Spare(SoftReference<byte[]> array, int length) {}

    /// The newest is first.
    private static final Deque<Spare> SPARES = new ArrayDeque<>();

    private static long bytesInAll;

    private SpareArrays() {}

    /// An array of at least `length` bytes and less than twice as many, with unknown contents.
    static byte[] take(int length) {
        return length >= FEWEST_BYTES && reuse(length) instanceof byte[] spare ? spare : new byte[length];
    }

    private static synchronized byte @Nullable [] reuse(int length) {
        for (Iterator<Spare> spares = SPARES.iterator(); spares.hasNext(); ) {
            Spare spare = spares.next();
            if (spare.length >= length && spare.length / 2 < length) {
                spares.remove();
                bytesInAll -= spare.length;
                return spare.array.get();
            }
        }
        return null;
    }

    /// Takes over an array that nothing will touch again.
    static void give(byte[] array) {
        if (array.length >= FEWEST_BYTES && array.length <= MOST_BYTES_IN_ALL) {
            keep(array);
        }
    }

    private static synchronized void keep(byte[] array) {
        if (Boolean.getBoolean("broadhead.test.poison")) {
            Arrays.fill(array, (byte) 0xDB);
        }
        SPARES.addFirst(new Spare(new SoftReference<>(array), array.length));
        bytesInAll += array.length;
        while (bytesInAll > MOST_BYTES_IN_ALL) {
            bytesInAll -= SPARES.removeLast().length;
        }
    }
}
