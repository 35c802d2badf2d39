package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;

/// `DELTA_BINARY_PACKED`: a first value, then blocks of differences, each bit-packed above the block's least.
final class DeltaIntegers {
    private DeltaIntegers() {}

    /// Takes runs of differences. The first value comes as a run of its own, and differs from zero.
    interface Miniblocks {
        /// `count` differences from the one at index `first`, which lie from `offset` in `bits` each above `least`.
        void add(int first, int count, int offset, int bits, long least);
    }

    /// Rewrites `count` integers as little-endian ones of `width` bytes, and leaves `page` just after them.
    static ByteCursor toPlain(ByteCursor page, int count, int width, PageBuffer target) {
        Sums sums = new Sums(page.array(), (long) count * width, width, target);
        walk(page, count, sums);
        return new ByteCursor(sums.out, 0, count * width);
    }

    /// Passes over `count` integers, of which there is at least one.
    static void walk(ByteCursor page, int count, Miniblocks taker) {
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
        taker.add(0, 1, page.position(), 0, page.readZigZag());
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
                taker.add(done, taken, offset, bits, least);
                done += taken;
            }
        }
    }

    private static final class Sums implements Miniblocks {
        private final byte[] bytes;
        private final long size;
        private final int width;
        private final PageBuffer target;
        private byte[] out = {};
        private long last;

        Sums(byte[] bytes, long size, int width, PageBuffer target) {
            this.bytes = bytes;
            this.size = size;
            this.width = width;
            this.target = target;
        }

        @Override
        public void add(int first, int count, int offset, int bits, long least) {
            // Room is made only once the header has borne out the count.
            out = first == 0 ? target.take(size) : out;
            // Each value is stored as a whole word, of which the next value overwrites what is not needed.
            long value = last;
            for (int i = 0; i < count; i++) {
                value += least + difference(bytes, offset, bits, i);
                LittleEndian.setLong(out, (first + i) * width, value);
            }
            last = value;
        }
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
