package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;

/// What one thread reuses from chunk to chunk, and the memory that is reserved for it.
final class Workspace {
    final PageBuilder page = new PageBuilder();
    final PageCompressor compressor;

    private final MemoryBudget memory;
    private final ChunkDictionary words;
    private final ChunkDictionary spans;
    private long reserved;

    Workspace(WriteOptions options, MemoryBudget memory) {
        this.memory = memory;
        this.compressor = new PageCompressor(options.codec(), options.level());
        this.words = new ChunkDictionary(DataType.INT64, memory);
        this.spans = new ChunkDictionary(DataType.BINARY, memory);
    }

    ChunkDictionary emptyDictionary(WrittenLeaf leaf) {
        ChunkDictionary dictionary = leaf.holdsBytes() ? spans : words;
        dictionary.clear();
        return dictionary;
    }

    /// Reserves what its buffers have grown by, with the batch in hand.
    void account(Vec batch) {
        long bytes =
                page.heapBytes() + compressor.heapBytes() + words.heapBytes() + spans.heapBytes() + batch.heapBytes();
        if (bytes > reserved) {
            memory.reserve(bytes - reserved);
            reserved = bytes;
        }
    }
}
