package io.broadhead.io.text;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.io.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/// Writes rows as text, piece by piece. Each piece is cut into blocks, which threads format a batch at a time.
public final class RowWriter {
    private static final int BLOCK_BYTES = 512 << 10;
    private static final int MOST_BLOCK_ROWS = 16 << 10;
    private static final int BLOCKS_IN_A_SHARE = 32;
    private static final int SAMPLE_ROWS = 32;

    /// A batch's text is copied several times, and should stay in the cache meanwhile.
    private static final int BATCHES_IN_A_BLOCK = 16;

    private static final int FEWEST_BATCH_ROWS = 64;

    /// Turns batches into text, on one thread.
    public interface Formatter {
        /// Appends a batch's text.
        ///
        /// @param columns loads the batch's rows of a column
        /// @param firstRow where the batch starts among all rows that have been written
        void format(IntFunction<Vec> columns, long firstRow, int count, ByteSink out);

        /// The heap that it keeps from batch to batch.
        long heapBytes();
    }

    private final Supplier<Formatter> newFormatter;
    private final Compression compression;
    private final OutputStream out;
    private final Context context;
    private long written;

    public RowWriter(Supplier<Formatter> newFormatter, Compression compression, OutputStream out, Context context) {
        this.newFormatter = newFormatter;
        this.compression = compression;
        this.out = out;
        this.context = context;
    }

    /// Writes text that is no row, such as a header. Packed text is whole after this, even if there is none.
    public void put(Consumer<ByteSink> text) throws IOException {
        try (MemoryBudget memory = context.memory().child()) {
            BlockWriter.write(1, () -> (_, block) -> text.accept(block), compression, out, context.with(memory));
        }
    }

    public void append(Table rows) throws IOException {
        int blockRows = blockRows(rows);
        try (MemoryBudget memory = context.memory().child()) {
            BlockWriter.write(
                    Math.toIntExact(Math.ceilDiv(rows.rows(), blockRows)),
                    () -> {
                        Worker worker = new Worker(rows, blockRows / BATCHES_IN_A_BLOCK, memory);
                        return (block, text) -> worker.write((long) block * blockRows, blockRows, text);
                    },
                    compression,
                    out,
                    context.with(memory));
        }
        written += rows.rows();
    }

    /// Judges by the first rows how many fill a block. Under a tight limit on memory, blocks are smaller.
    private int blockRows(Table rows) {
        if (rows.rows() <= SAMPLE_ROWS) {
            return SAMPLE_ROWS;
        }
        long blockBytes = Math.min(
                BLOCK_BYTES, context.memory().limit().orElse(Long.MAX_VALUE) / context.threads() / BLOCKS_IN_A_SHARE);
        try (MemoryBudget memory = context.memory().child()) {
            ByteSink sample = new ByteSink();
            new Worker(rows, SAMPLE_ROWS, memory).write(0, SAMPLE_ROWS, sample);
            return Math.clamp(blockBytes * SAMPLE_ROWS / (sample.size() + 1L), SAMPLE_ROWS, MOST_BLOCK_ROWS);
        }
    }

    private final class Worker {
        private final Formatter formatter = newFormatter.get();
        private final Table table;
        private final Vec[] vectors;
        private final int batchRows;
        private final MemoryBudget memory;
        private long reserved;

        Worker(Table table, int mostRows, MemoryBudget memory) {
            this.memory = memory;
            this.table = table;
            this.vectors = new Vec[table.schema().size()];
            this.batchRows = Math.clamp(mostRows, FEWEST_BATCH_ROWS, Batch.MAX_ROWS);
        }

        /// A batch lies within one chunk of each column.
        void write(long first, int rows, ByteSink text) {
            long end = Math.min(table.rows(), first + rows);
            for (long start = first, next; start < end; start = next) {
                next = Math.min(end, start + batchRows);
                for (Column column : table.columns()) {
                    next = Math.min(next, column.start(column.chunkOf(start) + 1));
                }
                writeBatch(start, (int) (next - start), text);
            }
            long held = formatter.heapBytes();
            for (Vec vector : vectors) {
                held += vector == null ? 0 : vector.heapBytes();
            }
            memory.reserve(held - reserved);
            reserved = held;
        }

        private void writeBatch(long first, int count, ByteSink text) {
            formatter.format(column -> load(column, first, count), written + first, count, text);
        }

        private Vec load(int index, long first, int count) {
            Column column = table.columns().get(index);
            int chunk = column.chunkOf(first);
            Vec room = Batch.room(vectors, index, column.type().decoded(), count);
            return column.chunks().get(chunk).load((int) (first - column.start(chunk)), null, count, room);
        }
    }
}
