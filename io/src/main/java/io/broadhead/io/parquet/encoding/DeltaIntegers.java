package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;

/// `DELTA_BINARY_PACKED`: a first value, then blocks of differences, each bit-packed above the block's least.
final class DeltaIntegers {
    private DeltaIntegers() {}

    /// Rewrites `count` integers as little-endian ones of `width` bytes, and leaves `page` just after them.
    static ByteCursor toPlain(ByteCursor page, int count, int width, PageBuffer target) {
        long blockSize = page.readVarint();
        long miniblocks = page.readVarint();
        Unreadable.check(
                blockSize > 0
                        && blockSize <= Integer.MAX_VALUE
                        && miniblocks > 0
                        && miniblocks <= blockSize
                        && blockSize % (8 * miniblocks) == 0,
                "a delta block has an impossible size");
        Unreadable.check(page.readVarint() == count, "a page disagrees with itself on how many values it has");
        int miniblockSize = (int) (blockSize / miniblocks);
        byte[] bytes = page.array();
        byte[] out = target.take((long) count * width);
        // Each value is stored as a whole word, of which the next value overwrites what is not needed.
        long value = page.readZigZag();
        LittleEndian.setLong(out, 0, value);
        int done = 1;
        while (done < count) {
            long least = page.readZigZag();
            ByteCursor widths = page.slice(miniblocks);
            while (done < count && widths.remaining() > 0) {
                int bits = widths.readByte();
                Unreadable.check(bits <= Long.SIZE, "differences are wider than 64 bits");
                int taken = Math.min(miniblockSize, count - done);
                long padded = (long) miniblockSize * bits / 8;
                int offset = page.skip(Math.clamp(page.remaining(), Layout.BIT.bytes((long) taken * bits), padded));
                for (int i = 0; i < taken; i++) {
                    value += least + difference(bytes, offset, bits, i);
                    LittleEndian.setLong(out, (done + i) * width, value);
                }
                done += taken;
            }
        }
        return new ByteCursor(out, 0, count * width);
    }

    private static long difference(byte[] bytes, int offset, int bits, int index) {
        long bit = (long) index * bits;
        long word = BitUnpacking.wordAt(bytes, offset, bit);
        if (bits <= 56) {
            return word & ((1L << bits) - 1);
        }
        return (word | BitUnpacking.wordAt(bytes, offset, bit + 32) << 32) & (-1L >>> (Long.SIZE - bits));
    }
}
