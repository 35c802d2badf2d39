package io.broadhead.io.bytes;

import io.broadhead.engine.column.Vec;
import java.util.Arrays;

/// Steps through a range of an array, and never out of it. The array has a [PageBuffer]'s slack after the
/// range.
public final class ByteCursor {
    private final byte[] bytes;
    private final int end;
    private int position;

    public ByteCursor(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    /// A cursor over a copy of some bytes.
    public static ByteCursor ofCopy(byte[] bytes, int offset, int length) {
        return new ByteCursor(Arrays.copyOfRange(bytes, offset, offset + length + PageBuffer.SLACK), 0, length);
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /// Goes back to a position that the cursor has had.
    public void rewind(int earlier) {
        position = earlier;
    }

    /// Passes over some bytes, and gives their offset.
    public int skip(long length) {
        if (length < 0 || length > end - position) {
            throw endedEarly();
        }
        position += (int) length;
        return position - (int) length;
    }

    /// Passes over `count` strings that each follow their 32-bit length, and puts their spans in `spans`.
    public void readStrings(int count, long[] spans) {
        int next = position;
        for (int i = 0; i < count; i++) {
            int length = LittleEndian.getInt(bytes, next);
            next += Integer.BYTES;
            if ((length | (end - next) | (end - next - length)) < 0) {
                throw endedEarly();
            }
            spans[i] = Vec.span(next, length);
            next += length;
        }
        position = next;
    }

    public static Unreadable endedEarly() {
        return Unreadable.damaged("a page ends before its values do");
    }

    /// Passes over some bytes, and gives a cursor over them.
    public ByteCursor slice(long length) {
        int start = skip(length);
        return new ByteCursor(bytes, start, position);
    }

    public int readByte() {
        return bytes[skip(1)] & 0xFF;
    }

    public int readInt() {
        return LittleEndian.getInt(bytes, skip(Integer.BYTES));
    }

    /// An unsigned number, seven bits to a byte.
    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Unreadable.damaged("a number has more than 64 bits");
    }

    public long readZigZag() {
        long folded = readVarint();
        return (folded >>> 1) ^ -(folded & 1);
    }
}
