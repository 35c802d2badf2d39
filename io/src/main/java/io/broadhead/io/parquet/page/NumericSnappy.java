package io.broadhead.io.parquet.page;

import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import java.util.stream.IntStream;

/// A Snappy decompressor for pages of plain 64-bit numbers.
///
/// Each such number compresses to a literal of its few low bytes and a short copy of the rest. Both tags then
/// lie in one word, so a step takes one load where a general decompressor waits for two in turn. Other data
/// is faster in the library.
final class NumericSnappy {
    private static final int LITERAL = 0;
    private static final int COPY_1 = 1;
    private static final int COPY_2 = 2;
    private static final int LONGEST_TAGGED_LITERAL = 60;

    /// With more elements outside the fast loop than this allows, the library would win.
    private static final int BYTES_PER_OTHER_ELEMENT = 256;

    /// The fast loop returns this often, so that the JIT compiles it as a whole method.
    private static final int STRETCH_PAIRS = 1024;

    /// A literal of 16 bytes with its tag, and a copy.
    private static final int LONGEST_PAIR_BYTES = 20;

    /// For each tag of a copy of up to 8 bytes: its distance's bits 8 to 10 in their place, above them a mask for the
    /// distance's bytes that follow, and its length in the top half. Other tags have a length beyond any distance.
    private static final long[] SHORT_COPIES = IntStream.range(0, 256)
            .mapToLong(tag -> switch (tag & 3) {
                case COPY_1 -> shortCopy(copy1Length(tag), 0xFF, copy1Distance(tag));
                case COPY_2 -> shortCopy(1 + (tag >>> 2), 0xFFFF, 0);
                default -> shortCopy(Integer.MAX_VALUE, 0, 0);
            })
            .toArray();

    private final byte[] in;
    private final int inEnd;
    private final byte[] out;
    private final int outStart;
    private final int outEnd;
    private int read;
    private int written;

    private NumericSnappy(ByteCursor input, byte[] out, int offset, int size) {
        this.in = input.array();
        this.read = input.position();
        this.inEnd = read + input.remaining();
        this.out = out;
        this.outStart = offset;
        this.outEnd = offset + size;
        this.written = offset;
    }

    private static int copy1Length(int tag) {
        return 4 + ((tag >>> 2) & 7);
    }

    private static int copy1Distance(int tag) {
        return (tag >>> 5) << 8;
    }

    private static long shortCopy(int length, long mask, int distance) {
        return (long) (length > Long.BYTES ? Integer.MAX_VALUE : length) << Integer.SIZE | mask << 16 | distance;
    }

    /// Fills exactly `size` bytes of `out` from `offset` and overwrites the slack after them, or gives false
    /// as soon as the page turns out not to consist of such pairs.
    static boolean tryDecompress(ByteCursor input, byte[] out, int offset, int size) {
        check(input.readVarint() == size);
        return new NumericSnappy(input, out, offset, size).run();
    }

    private boolean run() {
        for (int others = 0; read < inEnd; others++) {
            if (others > PageBuffer.SLACK + (written - outStart) / BYTES_PER_OTHER_ELEMENT) {
                return false;
            }
            readPairs();
            readElement();
        }
        check(written == outEnd);
        return true;
    }

    /// Goes on while literals have at most 16 bytes and copies at most 8, and stops short of the input's end.
    private void readPairs() {
        byte[] source = in;
        byte[] target = out;
        int from = read;
        int to = written;
        int start = outStart;
        // A counted loop needs no safepoint and no test of the input's end.
        int pairs = Math.min(STRETCH_PAIRS, (inEnd - from - 1) / LONGEST_PAIR_BYTES);
        for (int pair = 0; pair < pairs; pair++) {
            long word = LittleEndian.getLong(source, from);
            int tags = (int) word;
            if ((tags & 0xF3) == LITERAL) {
                int length = 1 + ((tags >>> 2) & 3);
                LittleEndian.setLong(target, to, word >>> 8);
                // The shift counts modulo 64, which leaves eight times the tag's length field.
                tags = (int) (word >>> 16 >>> (tags << 1));
                to += length;
                from += 1 + length;
            } else if ((tags & 0xC3) == LITERAL) {
                int length = 1 + ((tags >>> 2) & 15);
                LittleEndian.setLong(target, to, LittleEndian.getLong(source, from + 1));
                LittleEndian.setLong(target, to + 8, LittleEndian.getLong(source, from + 9));
                to += length;
                from += 1 + length;
                tags = LittleEndian.getInt(source, from);
            }
            long copy = SHORT_COPIES[tags & 0xFF];
            int length = (int) (copy >>> Integer.SIZE);
            int distance = (char) copy | ((tags >>> 8) & ((int) copy >>> 16));
            if (distance < length || to - distance < start) {
                break;
            }
            LittleEndian.setLong(target, to, LittleEndian.getLong(target, to - distance));
            to += length;
            from += 1 + (tags & 3);
        }
        read = from;
        written = to;
    }

    private void readElement() {
        int tag = (int) next(1);
        int field = 1 + (tag >>> 2);
        switch (tag & 3) {
            case LITERAL -> literal(field <= LONGEST_TAGGED_LITERAL ? field : 1 + next(field - LONGEST_TAGGED_LITERAL));
            case COPY_1 -> copy(copy1Length(tag), copy1Distance(tag) | next(1));
            case COPY_2 -> copy(field, next(2));
            default -> copy(field, next(4));
        }
    }

    private long next(int bytes) {
        check(bytes <= inEnd - read);
        read += bytes;
        return LittleEndian.getLong(in, read - bytes) & ((1L << (Byte.SIZE * bytes)) - 1);
    }

    private void literal(long length) {
        check(length <= inEnd - read && length <= outEnd - written);
        System.arraycopy(in, read, out, written, (int) length);
        read += (int) length;
        written += (int) length;
    }

    /// A copy may overlap its own output, and then repeats.
    private void copy(int length, long distance) {
        check(distance > 0 && distance <= written - outStart && length <= outEnd - written);
        int back = (int) distance;
        for (int i = 0; i < length; i += Math.min(back, Long.BYTES)) {
            LittleEndian.setLong(out, written + i, LittleEndian.getLong(out, written + i - back));
        }
        written += length;
    }

    private static void check(boolean valid) {
        if (!valid) {
            throw Unreadable.damaged("a page is not valid SNAPPY");
        }
    }
}
