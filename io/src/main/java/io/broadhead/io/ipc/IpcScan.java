package io.broadhead.io.ipc;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One reading of an IPC file. A morsel is a record batch, whose arrays are read when they are first asked
/// for.
final class IpcScan implements Scan {
    private final Path path;
    private final InputFile file;
    private final List<StoredBatch> batches;
    private final int[] columns;
    private final MemoryBudget memory;
    private final List<Morsel> morsels = new ArrayList<>();

    /// @param columns the position in the file of each column that is read
    IpcScan(Path path, InputFile file, List<StoredBatch> batches, int[] columns, MemoryBudget memory) {
        this.path = path;
        this.file = file;
        this.batches = batches.stream().filter(batch -> batch.rows() > 0).toList();
        this.columns = columns;
        this.memory = memory;
        long firstRow = 0;
        for (StoredBatch batch : this.batches) {
            morsels.add(new Morsel(firstRow, batch.rows()));
            firstRow += batch.rows();
        }
    }

    @Override
    public List<Morsel> morsels() {
        return morsels;
    }

    @Override
    public Reader newReader() {
        return new BatchReader();
    }

    @Override
    public void close() {
        file.close();
    }

    private final class BatchReader implements Reader {
        private final @Nullable ArrayReader[] arrays = new ArrayReader[columns.length];
        private int batch;
        private int start;
        private int end;

        @Override
        public void seek(int morsel) {
            Arrays.stream(arrays).filter(Objects::nonNull).forEach(ArrayReader::close);
            Arrays.fill(arrays, null);
            batch = morsel;
            end = 0;
        }

        @Override
        public int next() {
            start = end;
            end += Math.min(Batch.MAX_ROWS, batches.get(batch).rows() - start);
            return end - start;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            StoredBatch.Array array = batches.get(batch).arrays().get(columns[column]);
            try {
                ArrayReader reader = arrays[column];
                if (reader == null) {
                    reader = new ArrayReader(array, memory);
                    arrays[column] = reader;
                }
                return reader.load(start, rows, count);
            } catch (RuntimeException e) {
                throw Unreadable.explain(
                        "the column " + Quoting.quote(array.field().name()) + " of " + Quoting.quote(path.toString())
                                + " near row " + (morsels.get(batch).firstRow() + start),
                        e);
            }
        }
    }
}
