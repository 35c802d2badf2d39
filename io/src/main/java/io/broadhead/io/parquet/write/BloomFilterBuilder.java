package io.broadhead.io.parquet.write;

import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.hash.KeyTable;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.parquet.page.Thrift;
import io.broadhead.io.parquet.skip.SplitBlocks;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.XxHash;

/// Collects the distinct hashes of a chunk's values, and then makes a split-block Bloom filter of the size that they
/// need.
final class BloomFilterBuilder {
    private static final int MOST_BLOCKS = (128 << 20) / SplitBlocks.BLOCK_BYTES;

    private final WrittenLeaf leaf;
    private final KeyTable distinct;
    private final Vec hashes = new Vec(DataType.INT64, 1);
    private final byte[] word = new byte[Long.BYTES];

    BloomFilterBuilder(WrittenLeaf leaf, MemoryBudget memory) {
        this.leaf = leaf;
        this.distinct = new KeyTable(List.of(DataType.INT64), memory);
        if (leaf.isFloating()) {
            // A reader that looks for one zero must not miss the other.
            Vec zeros = new Vec(DataType.INT64, 2);
            zeros.longs()[1] = 1L << (Byte.SIZE * leaf.width() - 1);
            add(zeros, 2);
        }
    }

    void add(Vec stored, int count) {
        hashes.ensureCapacity(count);
        int width = leaf.width();
        boolean spans = leaf.holdsBytes();
        for (int i = 0; i < count; i++) {
            if (spans) {
                long span = stored.spanAt(i);
                hashes.longs()[i] = XxHash64JavaHasher.hash(stored.bytes(), Vec.offset(span), Vec.length(span), 0);
            } else {
                LittleEndian.setLong(word, 0, stored.longs()[i]);
                hashes.longs()[i] = XxHash64JavaHasher.hash(word, 0, width, 0);
            }
        }
        distinct.intern(new Vec[] {hashes}, count, new int[count]);
    }

    /// The filter after its header.
    byte[] build() {
        int blocks = 1;
        while (blocks < MOST_BLOCKS
                && falsePositives(blocks) > leaf.falsePositives().orElseThrow()) {
            blocks *= 2;
        }
        ByteSink header = new ByteSink();
        Thrift.write(
                new BloomFilterHeader(
                        blocks * SplitBlocks.BLOCK_BYTES,
                        BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                        BloomFilterHash.XXHASH(new XxHash()),
                        BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
                header);
        byte[] filter = Arrays.copyOf(header.toArray(), header.size() + blocks * SplitBlocks.BLOCK_BYTES);
        long[] all = distinct.keys().getFirst().longs();
        for (int i = 0; i < distinct.size(); i++) {
            int block = header.size() + (int) SplitBlocks.blockOffset(all[i], blocks);
            for (int index = 0; index < SplitBlocks.WORDS; index++) {
                int at = block + index * Integer.BYTES;
                LittleEndian.setInt(filter, at, LittleEndian.getInt(filter, at) | SplitBlocks.bit(all[i], index));
            }
        }
        return filter;
    }

    /// The values in a block follow Poisson's law, and the crowded blocks give most of the false positives.
    private double falsePositives(int blocks) {
        double mean = (double) distinct.size() / blocks;
        if (mean > 8 * Integer.SIZE) {
            return 1;
        }
        double share = 0;
        double chance = Math.exp(-mean);
        for (int values = 1; values < 2 * mean + 32; values++) {
            chance *= mean / values;
            share += chance * Math.pow(1 - Math.pow(1 - 1.0 / Integer.SIZE, values), SplitBlocks.WORDS);
        }
        return share;
    }
}
