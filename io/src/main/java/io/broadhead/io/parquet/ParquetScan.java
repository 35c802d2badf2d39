package io.broadhead.io.parquet;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One reading of a Parquet file. A batch never crosses the end of a page in any column, so loading a column
/// takes one page, and a page that no surviving row needs is never read.
final class ParquetScan implements Scan {
    private final Path path;
    private final InputFile file;
    private final List<Leaf> leaves;
    private final RowGroupPlan plan;
    private final List<Morsel> morsels;
    private final MemoryBudget memory;

    ParquetScan(Path path, InputFile file, List<Leaf> leaves, RowGroupPlan plan, MemoryBudget memory) {
        this.path = path;
        this.file = file;
        this.leaves = leaves;
        this.plan = plan;
        this.morsels = plan.parts().stream().map(RowGroupPlan.Part::morsel).toList();
        this.memory = memory;
    }

    @Override
    public List<Morsel> morsels() {
        return morsels;
    }

    @Override
    public Reader newReader() {
        return new MorselReader();
    }

    @Override
    public String summary() {
        return plan.summary();
    }

    @Override
    public void close() {
        file.close();
    }

    private final class MorselReader implements Reader {
        private final ColumnReader[] columns;

        // Rows are counted from the start of the row group, which is this row of the file.
        private long groupStart;
        private int start;
        private int end;
        private int morselEnd;

        MorselReader() {
            PageLoader pages = new PageLoader(file, memory);
            int batchRows =
                    Math.clamp(morsels.stream().mapToLong(Morsel::rows).max().orElse(1), 1, Batch.MAX_ROWS);
            columns = leaves.stream()
                    .map(leaf -> new ColumnReader(leaf, pages, batchRows, memory))
                    .toArray(ColumnReader[]::new);
        }

        @Override
        public void seek(int morsel) {
            RowGroupPlan.Part part = plan.parts().get(morsel);
            long nextGroupStart = part.morsel().firstRow() - part.offset();
            boolean continues = morselEnd > 0 && nextGroupStart == groupStart && part.offset() >= morselEnd;
            groupStart = nextGroupStart;
            start = part.offset();
            end = start;
            morselEnd = start + (int) part.morsel().rows();
            for (int i = 0; !continues && i < columns.length; i++) {
                try {
                    columns[i].open(part.group());
                } catch (RuntimeException e) {
                    throw explain(i, e);
                }
            }
        }

        @Override
        public int next() {
            start = end;
            end += Math.min(Batch.MAX_ROWS, morselEnd - start);
            for (int i = 0; start < end && i < columns.length; i++) {
                try {
                    end = Math.min(end, columns[i].advanceTo(start));
                } catch (RuntimeException e) {
                    throw explain(i, e);
                }
            }
            return end - start;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            try {
                return columns[column].load(start, rows, count);
            } catch (RuntimeException e) {
                throw explain(column, e);
            }
        }

        private BroadheadException explain(int column, RuntimeException error) {
            return Unreadable.explain(
                    "the column " + Quoting.quote(leaves.get(column).name()) + " of " + Quoting.quote(path.toString())
                            + " near row " + (groupStart + start),
                    error);
        }
    }
}
