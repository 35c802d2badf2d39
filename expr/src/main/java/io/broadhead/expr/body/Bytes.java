package io.broadhead.expr.body;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// What Java has no syntax for. The shaders define the same functions, so other bodies may call them.
@CpuOnly("it is written by hand for each target")
final class Bytes {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /// Eight bytes as a little-endian word. All of them must lie inside the string.
    static long word(byte[] bytes, int index) {
        return (long) WORD.get(bytes, index);
    }

    /// The first eight of `count` bytes, with zeros for those that are missing. `count` must be positive.
    static long word(byte[] bytes, int index, int count) {
        return index <= bytes.length - Long.BYTES
                ? word(bytes, index) & (-1L >>> (Long.SIZE - Byte.SIZE * Math.min(count, Long.BYTES)))
                : lastWord(bytes, index, count);
    }

    /// The same, but with anything in place of the missing bytes.
    static long roughWord(byte[] bytes, int index, int count) {
        return index <= bytes.length - Long.BYTES ? word(bytes, index) : lastWord(bytes, index, count);
    }

    private static long lastWord(byte[] bytes, int index, int count) {
        long word = 0;
        for (int i = count - 1; i >= 0; i--) {
            word = word << Byte.SIZE | (bytes[index + i] & 0xFF);
        }
        return word;
    }

    /// Writes all eight bytes of a little-endian word.
    static void setWord(byte[] out, int at, long word) {
        WORD.set(out, at, word);
    }

    /// Gives `at + length`, and may overwrite the [Texts#SLACK] bytes from there on.
    static int copy(byte[] text, int offset, int length, byte[] out, int at) {
        if (length <= Texts.SLACK && offset <= text.length - Texts.SLACK) {
            setWord(out, at, word(text, offset));
            setWord(out, at + 8, word(text, offset + 8));
            setWord(out, at + 16, word(text, offset + 16));
            setWord(out, at + 24, word(text, offset + 24));
        } else {
            System.arraycopy(text, offset, out, at, length);
        }
        return at + length;
    }
}
