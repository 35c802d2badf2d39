package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.airlift.compress.v3.lz4.Lz4FrameDecompressor;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;

/// Decompresses an LZ4 frame. The library does so only if its blocks are independent, and Arrow C++ lets a
/// block copy from those before it.
final class Lz4Frames {
    private static final int MAGIC = 0x184D2204;
    private static final int INDEPENDENT_BLOCKS = 0x20;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int LEAST_MATCH = 4;

    private final MemorySegment in;
    private final MemorySegment out;
    private long read;
    private long written;

    private Lz4Frames(MemorySegment in, MemorySegment out) {
        this.in = in;
        this.out = out;
    }

    /// Gives how many bytes were written.
    static long decompress(MemorySegment in, MemorySegment out) {
        int flags = in.get(JAVA_BYTE, Integer.BYTES);
        if (in.get(JAVA_INT_UNALIGNED, 0) != MAGIC || (flags & INDEPENDENT_BLOCKS) != 0) {
            return Lz4FrameDecompressor.create().decompress(in, out);
        }
        return new Lz4Frames(in, out).readBlocks(flags);
    }

    private long readBlocks(int flags) {
        // The magic number, two bytes of flags, perhaps the size, and a byte of checksum.
        read = 7L + ((flags & CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
        for (int size = nextInt(); size != 0; size = nextInt()) {
            if (size < 0) {
                copyLiterals(size & Integer.MAX_VALUE);
            } else {
                readSequences(read + size);
            }
            read += (flags & BLOCK_CHECKSUMS) == 0 ? 0 : Integer.BYTES;
        }
        return written;
    }

    private void readSequences(long end) {
        while (read < end) {
            int token = nextByte();
            copyLiterals(length(token >>> 4));
            if (read < end) {
                int distance = nextByte() | nextByte() << 8;
                copyMatch(distance, LEAST_MATCH + length(token & 15));
            }
        }
        Unreadable.check(read == end, "an LZ4 block runs past its end");
    }

    private long length(int start) {
        long length = start;
        for (boolean more = start == 15; more; ) {
            int added = nextByte();
            length += added;
            more = added == 255;
        }
        return length;
    }

    private void copyLiterals(long length) {
        MemorySegment.copy(in, read, out, written, length);
        read += length;
        written += length;
    }

    /// A match may overlap its own output, and then repeats.
    private void copyMatch(int distance, long length) {
        Unreadable.check(distance > 0 && distance <= written, "an LZ4 match lies outside its frame");
        long source = written - distance;
        long end = written + length;
        while (written < end) {
            long step = Math.min(end - written, written - source);
            MemorySegment.copy(out, source, out, written, step);
            written += step;
        }
    }

    private int nextByte() {
        return in.get(JAVA_BYTE, read++) & 0xFF;
    }

    private int nextInt() {
        read += Integer.BYTES;
        return in.get(JAVA_INT_UNALIGNED, read - Integer.BYTES);
    }
}
