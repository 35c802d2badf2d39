package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.PageBuffer;
import java.util.List;

/// The room in which the pages of one leaf are decoded, one after another.
public final class PageBuffers {
    private final PageBuffer page;
    private final PageBuffer levels;
    final PageBuffer rewritten;
    final PageBuffer prefixes;
    final PageBuffer suffixes;
    final int[] codes = new int[Batch.MAX_ROWS];

    public PageBuffers(MemoryBudget memory) {
        this.page = new PageBuffer(memory);
        this.levels = new PageBuffer(memory);
        this.rewritten = new PageBuffer(memory);
        this.prefixes = new PageBuffer(memory);
        this.suffixes = new PageBuffer(memory);
    }

    /// For the decompressed page itself.
    public PageBuffer page() {
        return page;
    }

    /// For its levels, where they are rewritten.
    public PageBuffer levels() {
        return levels;
    }

    /// See [PageBuffer#recycle].
    public void recycle() {
        List.of(page, levels, rewritten, prefixes, suffixes).forEach(PageBuffer::recycle);
    }
}
