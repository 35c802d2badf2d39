package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;

/// `BIT_PACKED`, the first encoding of levels: numbers end to end, most significant bit first.
public final class BitPackedLevels {
    private BitPackedLevels() {}

    /// Passes over `count` levels, and gives them as [HybridDecoder] reads them.
    public static ByteCursor toRuns(ByteCursor page, int width, int count) {
        byte[] bytes = page.array();
        int offset = page.skip(Layout.BIT.bytes((long) count * width));
        int[] levels = new int[count];
        for (int i = 0; i < count; i++) {
            long bit = (long) i * width;
            long word = Long.reverseBytes(LittleEndian.getLong(bytes, offset + (int) (bit >>> 3)));
            levels[i] = (int) (word << (bit & 7) >>> (Long.SIZE - width));
        }
        ByteSink runs = new ByteSink();
        HybridEncoder.write(levels, 0, count, width, runs);
        return ByteCursor.ofCopy(runs.array(), 0, runs.size());
    }
}
