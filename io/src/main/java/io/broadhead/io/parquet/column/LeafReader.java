package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.LimitException;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.DataPage;
import io.broadhead.io.parquet.schema.Levels;
import java.util.Arrays;

/// Reads one leaf of a nested column, a batch of whole rows at a time: the levels of each entry, and the values side by
/// side at the front of a vector. A row may span any number of pages.
final class LeafReader {
    /// The levels of an entry and the largest value, in bytes.
    private static final int ENTRY_BYTES = 24;

    private final ChunkPages pages;
    private final Levels levels;
    private final LevelStream stream;
    private final Vec target;
    private final Pieces pieces;
    private final MemoryBudget memory;

    // The next entry is at `next` in the stream's block, and starts this row.
    private int row;
    private int next;
    private int blockSize;
    private ValueDecoder decoder = (_, _, _, _) -> {};
    private int valuesBefore;

    private int[] repetitions = {};
    private int[] definitions = {};
    private int entries;
    private int values;

    LeafReader(ChunkPages pages, Vec target, MemoryBudget memory) {
        this.pages = pages;
        this.levels = pages.leaf().levels();
        this.stream = new LevelStream(levels);
        this.target = target;
        this.pieces = new Pieces(target, memory);
        this.memory = memory;
    }

    ChunkPages pages() {
        return pages;
    }

    int[] repetitions() {
        return repetitions;
    }

    int[] definitions() {
        return definitions;
    }

    int entries() {
        return entries;
    }

    /// How many of the entries have a value.
    int values() {
        return values;
    }

    void restart() {
        row = 0;
        next = 0;
        blockSize = 0;
        stream.enter(null, true);
    }

    /// Reads the rows from `start` up to `end`.
    void read(int start, int end) {
        if (start > row) {
            skipPagesBefore(start);
            pass(start - row, false);
        }
        entries = 0;
        values = 0;
        pass(end - start, true);
        Unreadable.check(end < pages.groupRows() || !hasEntry(), "a column's pages hold more rows than its row group");
    }

    /// Only the offset index says how many rows the pages of a repeated leaf have. Version 2 headers do too, but
    /// writers have got that wrong.
    private void skipPagesBefore(int start) {
        if (levels.isRepeated()) {
            pages.jumpToward(start).ifPresent(this::resumeAt);
        } else if (start >= pages.position().end()) {
            pages.moveTo(start);
            resumeAt((int) pages.position().first());
        }
    }

    private void resumeAt(int firstRow) {
        row = firstRow;
        enterPage(true);
    }

    private void enterPage(boolean afresh) {
        DataPage page = pages.load();
        decoder = pages.values(page, pages.countValues(page));
        valuesBefore = 0;
        stream.enter(page, afresh);
        next = 0;
        blockSize = stream.nextBlock();
    }

    private boolean hasEntry() {
        if (next == blockSize) {
            next = 0;
            blockSize = stream.nextBlock();
        }
        if (blockSize == 0 && pages.next()) {
            enterPage(false);
        }
        return next < blockSize;
    }

    /// A repeated row ends only where the next one starts, or with the chunk.
    private void pass(int rows, boolean keeps) {
        int left = rows;
        while ((left > 0 || levels.isRepeated()) && hasEntry()) {
            int[] starts = stream.repetitions;
            int end = next;
            for (; end < blockSize && (left > 0 || starts[end] != 0); end++) {
                left -= starts[end] == 0 ? 1 : 0;
            }
            int present = HybridDecoder.count(stream.definitions, next, end, levels.definition());
            if (keeps) {
                keep(end - next, present);
            }
            valuesBefore += present;
            next = end;
            if (end < blockSize) {
                break;
            }
        }
        if (left > 0) {
            throw ChunkPages.endedEarly();
        }
        row += rows;
    }

    private void keep(int count, int present) {
        if (count > definitions.length - entries) {
            grow(count);
        }
        System.arraycopy(stream.repetitions, next, repetitions, entries, count);
        System.arraycopy(stream.definitions, next, definitions, entries, count);
        entries += count;
        if (present > 0) {
            pieces.append(values, decoder, valuesBefore, null, present);
            values += present;
        }
    }

    private void grow(int more) {
        if (more > ColumnBuilder.MOST_CHUNK_ROWS - entries) {
            throw new LimitException("one batch of lists may hold " + ColumnBuilder.MOST_CHUNK_ROWS + " elements");
        }
        int capacity = Math.clamp(2L * definitions.length, entries + more, ColumnBuilder.MOST_CHUNK_ROWS);
        memory.reserve((long) ENTRY_BYTES * (capacity - definitions.length));
        repetitions = Arrays.copyOf(repetitions, capacity);
        definitions = Arrays.copyOf(definitions, capacity);
        target.ensureCapacity(capacity);
    }
}
