package io.broadhead.io.text;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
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
    private static final int BATCH_VALUES = 16 << 10;
    private static final int FEWEST_BATCH_ROWS = 64;

    /// Turns batches into text, on one thread.
    public interface Formatter {
        /// Appends a batch's text.
        ///
        /// @param columns loads the batch's rows of a column
        /// @param firstRow where the batch starts among all rows that have been written
        void format(IntFunction<Vec> columns, long firstRow, int count, ByteSink out);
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
        BlockWriter.write(1, () -> (_, block) -> text.accept(block), compression, out, context);
    }

    public void append(Table rows) throws IOException {
        int blockRows = rows.rows() <= FEWEST_BATCH_ROWS ? FEWEST_BATCH_ROWS : new Worker(rows).blockRows();
        BlockWriter.write(
                Math.toIntExact(Math.ceilDiv(rows.rows(), blockRows)),
                () -> {
                    Worker worker = new Worker(rows);
                    return (block, text) -> worker.write((long) block * blockRows, blockRows, text);
                },
                compression,
                out,
                context);
        written += rows.rows();
    }

    private final class Worker {
        private final Formatter formatter = newFormatter.get();
        private final Table table;
        private final Vec[] vectors;
        private final int batchRows;

        Worker(Table table) {
            this.table = table;
            this.vectors = new Vec[table.schema().size()];
            this.batchRows = Math.clamp(BATCH_VALUES / Math.max(1, vectors.length), FEWEST_BATCH_ROWS, Batch.MAX_ROWS);
        }

        /// Judges by the first rows how many fill a block.
        int blockRows() {
            ByteSink sample = new ByteSink();
            write(0, FEWEST_BATCH_ROWS, sample);
            return Math.clamp(
                    (long) BLOCK_BYTES * FEWEST_BATCH_ROWS / (sample.size() + 1L), FEWEST_BATCH_ROWS, MOST_BLOCK_ROWS);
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
