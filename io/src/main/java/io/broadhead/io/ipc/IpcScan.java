package io.broadhead.io.ipc;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One reading of an IPC file. An array of a record batch is read when some of its rows are first asked for.
final class IpcScan implements Scan {
    private static final int LEAST_CUT_ROWS = 1 << 17;

    /// Rows of one record batch.
    private record Part(int batch, int start, int end) {}

    private final Path path;
    private final InputFile file;
    private final List<StoredBatch> batches;
    private final int[] columns;
    private final MemoryBudget memory;
    private final List<Part> parts = new ArrayList<>();
    private final List<Morsel> morsels = new ArrayList<>();

    /// @param columns the position in the file of each column that is read
    /// @param memory is closed with the scan, as the file is
    IpcScan(Path path, InputFile file, List<StoredBatch> batches, int[] columns, MemoryBudget memory) {
        this.path = path;
        this.file = file;
        this.batches = batches;
        this.columns = columns;
        this.memory = memory;
        long firstRow = 0;
        for (int batch = 0; batch < batches.size(); batch++) {
            long rows = batches.get(batch).rows();
            long pieces = Math.max(Math.min(rows, 1), canBeCut(batches.get(batch)) ? rows / LEAST_CUT_ROWS : 0);
            for (long piece = 0; piece < pieces; piece++) {
                Part part = new Part(batch, (int) (rows * piece / pieces), (int) (rows * (piece + 1) / pieces));
                parts.add(part);
                morsels.add(new Morsel(firstRow + part.start, (long) part.end - part.start));
            }
            firstRow += rows;
        }
    }

    /// Threads share a batch only if none has to read or check all of an array for its own rows.
    private boolean canBeCut(StoredBatch batch) {
        return Arrays.stream(columns)
                .mapToObj(batch.arrays()::get)
                .allMatch(array -> array.isInPlace() && array.children().isEmpty());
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
        memory.close();
        file.close();
    }

    private final class BatchReader implements Reader {
        private final @Nullable ArrayReader[] arrays = new ArrayReader[columns.length];
        private Part part = new Part(-1, 0, 0);
        private long batchStart;
        private int start;
        private int end;

        @Override
        public void seek(int morsel) {
            if (parts.get(morsel).batch != part.batch) {
                Arrays.stream(arrays).filter(Objects::nonNull).forEach(ArrayReader::close);
                Arrays.fill(arrays, null);
            }
            part = parts.get(morsel);
            batchStart = morsels.get(morsel).firstRow() - part.start;
            end = part.start;
            var _ = Unreadable.guard(path, file::checkMapping);
        }

        @Override
        public int next() {
            start = end;
            end += Math.min(Batch.MAX_ROWS, part.end - start);
            return end - start;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            StoredBatch.Array array = batches.get(part.batch).arrays().get(columns[column]);
            try {
                ArrayReader reader = arrays[column];
                if (reader == null) {
                    reader = new ArrayReader(array, memory);
                    arrays[column] = reader;
                }
                return reader.load(start, rows, count);
            } catch (RuntimeException e) {
                throw explain(array, e);
            } catch (InternalError fault) {
                // This is how the JVM reports a mapped page that is no longer there.
                throw array.isInPlace() ? explain(array, InputFile.cutShort()) : explain(array, new IOException(fault));
            }
        }

        private BroadheadException explain(StoredBatch.Array array, Exception error) {
            return Unreadable.explain(
                    "the column " + Quoting.quote(array.field().name()) + " of " + Quoting.quote(path.toString())
                            + " near row " + (batchStart + start),
                    error);
        }
    }
}
