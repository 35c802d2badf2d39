package io.broadhead.io.bytes;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/// A growing array of bytes, into which numbers go little-endian.
public final class ByteSink {
    private static final int MOST_BYTES = Integer.MAX_VALUE - 16;

    private byte[] bytes = new byte[64];
    private int size;

    public int size() {
        return size;
    }

    /// The array whose first [#size] bytes were written. It changes as it grows.
    public byte[] array() {
        return bytes;
    }

    public void clear() {
        size = 0;
    }

    /// Adds room for the caller to fill, with the slack that a writer of text needs, and gives its offset.
    public int claim(long length) {
        long needed = size + length + Texts.SLACK;
        if (needed > bytes.length) {
            if (needed > MOST_BYTES) {
                throw new LimitException("one page, dictionary or buffer of a file may hold 2 GiB");
            }
            bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) needed, MOST_BYTES));
        }
        size += (int) length;
        return size - (int) length;
    }

    /// Adds the low `width` bytes of a number.
    public void put(long value, int width) {
        int offset = claim(width);
        LittleEndian.setLong(bytes, offset, value);
    }

    public void put(byte[] source, int offset, int length) {
        int start = claim(length);
        System.arraycopy(source, offset, bytes, start, length);
    }

    /// Adds an unsigned number, seven bits to a byte.
    public void putVarint(long value) {
        long rest = value;
        for (; (rest >>> 7) != 0; rest >>>= 7) {
            put(rest | 0x80, 1);
        }
        put(rest, 1);
    }

    /// Adds marks of 0 or 1 to a bitmap that fills this sink and has `start` bits so far.
    public void putBits(long start, byte[] marks, int count) {
        var _ = claim(Layout.BIT.bytes(start + count) - size);
        Bitmaps.pack(marks, count, MemorySegment.ofArray(bytes), start);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    /// A copy of what was written.
    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }
}
