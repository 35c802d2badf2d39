package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Writes [StoredValues] in the encoding `PLAIN`.
final class PlainEncoder {
    private static final int SHORT_TEXT = 2 * Long.BYTES;

    private PlainEncoder() {}

    /// @param written how many values `out` holds already
    static void write(WrittenLeaf leaf, Vec values, int count, int written, ByteSink out) {
        switch (leaf.physical()) {
            case BOOLEAN -> putBits(values.longs(), count, written, out);
            case BYTE_ARRAY -> putWithLengths(values.withSpans(count), count, out);
            case INT32, FLOAT -> putInts(values.longs(), count, out);
            case INT64, DOUBLE -> putLongs(values.longs(), count, out);
            case INT96, FIXED_LEN_BYTE_ARRAY -> putFixed(leaf, values, count, out);
        }
    }

    private static void putBits(long[] words, int count, int written, ByteSink out) {
        byte[] marks = new byte[count];
        for (int i = 0; i < count; i++) {
            marks[i] = (byte) words[i];
        }
        out.putBits(written, marks, count);
    }

    private static void putInts(long[] words, int count, ByteSink out) {
        int first = out.claim((long) count * Integer.BYTES);
        byte[] page = out.array();
        for (int i = 0; i < count; i++) {
            LittleEndian.setInt(page, first + i * Integer.BYTES, (int) words[i]);
        }
    }

    private static void putLongs(long[] words, int count, ByteSink out) {
        int first = out.claim((long) count * Long.BYTES);
        MemorySegment.copy(words, 0, MemorySegment.ofArray(out.array()), ValueLayout.JAVA_LONG_UNALIGNED, first, count);
    }

    private static void putFixed(WrittenLeaf leaf, Vec values, int count, ByteSink out) {
        int width = leaf.width();
        for (int i = 0; i < count; i++) {
            if (leaf.holdsBytes()) {
                out.put(values.bytes(), Vec.offset(values.spanAt(i)), width);
            } else {
                out.put(values.longs()[i], width);
            }
        }
    }

    /// A short string is copied as two words, of which the next value overwrites what is not needed.
    private static void putWithLengths(Vec values, int count, ByteSink out) {
        long[] spans = values.longs();
        byte[] text = values.bytes();
        long total = (long) count * Integer.BYTES;
        for (int i = 0; i < count; i++) {
            total += Vec.length(spans[i]);
        }
        int at = out.claim(total);
        byte[] page = out.array();
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            LittleEndian.setInt(page, at, length);
            at += Integer.BYTES;
            if (length <= SHORT_TEXT && offset <= text.length - SHORT_TEXT && at <= page.length - SHORT_TEXT) {
                LittleEndian.setLong(page, at, LittleEndian.getLong(text, offset));
                LittleEndian.setLong(page, at + Long.BYTES, LittleEndian.getLong(text, offset + Long.BYTES));
            } else {
                System.arraycopy(text, offset, page, at, length);
            }
            at += length;
        }
    }
}
