package io.broadhead.io.parquet;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.page.Pages;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.column.ColumnReader;
import io.broadhead.io.parquet.column.EncodedReader;
import io.broadhead.io.parquet.column.Scratch;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.PageLoader;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.parquet.schema.Shape;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One reading of a Parquet file. Nothing of a column is fetched or decoded until some of its rows are asked for.
final class ParquetScan implements Scan {
    /// Enough for the short chunks of a remote file to come in few requests.
    private static final int REMOTE_BAND_WIDTH = 64;

    private final Path path;
    private final InputFile file;
    private final List<Shape> shapes;
    private final ScanPlan plan;
    private final boolean usesPageIndex;
    private final List<Morsel> morsels;
    private final MemoryBudget memory;
    private final Queue<PageLoader> loaders = new ConcurrentLinkedQueue<>();
    private long pagesDecoded;
    private long bytesFetched;

    ParquetScan(
            Path path, InputFile file, List<Shape> shapes, ScanPlan plan, boolean usesPageIndex, MemoryBudget memory) {
        this.path = path;
        this.file = file;
        this.shapes = shapes;
        this.plan = plan;
        this.usesPageIndex = usesPageIndex;
        this.morsels = plan.parts().stream().map(ScanPlan.Part::morsel).toList();
        this.memory = memory;
        this.bytesFetched = plan.bytesFetched();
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
    public Pages pages(int column, int first, int end, MemoryBudget result) {
        Leaf leaf = (Leaf) shapes.get(column);
        double expected = IntStream.range(first, end)
                .mapToDouble(morsel -> weight(morsel, column))
                .sum();
        try (MemoryBudget scratch = memory.child()) {
            PageLoader loader = new PageLoader(file, usesPageIndex, scratch);
            ChunkPages pages = new ChunkPages(leaf, loader, scratch);
            EncodedReader reader = new EncodedReader(pages, (long) expected, result);
            long openGroup = -1;
            for (ScanPlan.Part part : plan.parts().subList(first, end)) {
                if (part.groupStart() != openGroup) {
                    openGroup = part.groupStart();
                    ByteRange chunk = leaf.pagesIn(part.group());
                    pages.open(
                            part.group(),
                            chunk,
                            loader.open(List.of(chunk), part.inFull()).getFirst(),
                            loader.buffers(0));
                    reader.restart();
                }
                reader.read(part.offset(), part.offset() + (int) part.morsel().rows());
            }
            retire(loader);
            return reader.finish();
        } catch (RuntimeException e) {
            throw Unreadable.explain(describe(leaf), e);
        }
    }

    private String describe(Leaf leaf) {
        return "the column " + Quoting.quote(leaf.node().path().getFirst()) + " of " + Quoting.quote(path.toString());
    }

    private synchronized void retire(PageLoader loader) {
        pagesDecoded += loader.dataPages();
        bytesFetched += loader.bytesFetched();
        loader.recycle();
    }

    @Override
    public int bandWidth() {
        return file.isLocal() ? 1 : REMOTE_BAND_WIDTH;
    }

    @Override
    public double weight(int morsel, int column) {
        ScanPlan.Part part = plan.parts().get(morsel);
        double bytes = shapes.get(column)
                .leaves()
                .mapToDouble(leaf -> leaf.statedBytesIn(part.group()))
                .sum();
        return bytes * part.morsel().rows() / part.group().num_rows;
    }

    @Override
    public String summary() {
        return plan.summary() + "; decoded " + pagesDecoded + " pages; read " + bytesFetched + " of " + file.size()
                + " bytes";
    }

    /// Gives the readers' buffers back, so that a query of many files holds only those of the open ones.
    @Override
    public void close() {
        for (PageLoader loader = loaders.poll(); loader != null; loader = loaders.poll()) {
            retire(loader);
        }
        memory.close();
        file.close();
    }

    private final class MorselReader implements Reader {
        private final PageLoader loader = new PageLoader(file, usesPageIndex, memory);
        private final Scratch scratch;
        private final @Nullable ColumnReader[] columns = new ColumnReader[shapes.size()];

        // The columns that may be loaded.
        private int firstColumn;
        private int endColumn;

        // Rows are counted from the start of the row group, which is this row of the file.
        private long groupStart;
        private int start;
        private int end;
        private int morselEnd;

        MorselReader() {
            loaders.add(loader);
            int batchRows =
                    Math.clamp(morsels.stream().mapToLong(Morsel::rows).max().orElse(1), 1, Batch.MAX_ROWS);
            scratch = new Scratch(batchRows, memory);
        }

        private ColumnReader column(int index) {
            ColumnReader reader = columns[index];
            if (reader == null) {
                reader = ColumnReader.of(shapes.get(index), loader, scratch, memory);
                columns[index] = reader;
            }
            return reader;
        }

        @Override
        public void seek(int morsel) {
            seek(morsel, 0, columns.length);
        }

        @Override
        public void seek(int morsel, int first, int limit) {
            ScanPlan.Part part = plan.parts().get(morsel);
            long nextGroupStart = part.groupStart();
            boolean continues = morselEnd > 0
                    && nextGroupStart == groupStart
                    && part.offset() >= morselEnd
                    && first == firstColumn
                    && limit == endColumn;
            firstColumn = first;
            endColumn = limit;
            groupStart = nextGroupStart;
            start = part.offset();
            end = start;
            morselEnd = start + (int) part.morsel().rows();
            if (!continues) {
                open(part);
            }
        }

        private void open(ScanPlan.Part part) {
            List<ColumnReader> band = IntStream.range(firstColumn, endColumn)
                    .mapToObj(this::column)
                    .toList();
            List<ChunkPages> leaves =
                    band.stream().flatMap(column -> column.pages().stream()).toList();
            List<ByteRange> chunks = new ArrayList<>();
            for (ChunkPages pages : leaves) {
                try {
                    chunks.add(pages.leaf().pagesIn(part.group()));
                } catch (RuntimeException e) {
                    throw explain(pages, e);
                }
            }
            List<RangeReader.Window> windows = loader.open(chunks, part.inFull());
            for (int i = 0; i < leaves.size(); i++) {
                leaves.get(i).open(part.group(), chunks.get(i), windows.get(i), loader.buffers(i));
            }
            for (int i = 0; i < band.size(); i++) {
                band.get(i).restart(i);
            }
        }

        @Override
        public @Nullable Chunk nextChunk(MemoryBudget result) {
            start = end;
            try {
                Chunk chunk = start < morselEnd ? column(firstColumn).readChunk(start, morselEnd, result) : null;
                end += chunk == null ? 0 : chunk.length();
                return chunk;
            } catch (RuntimeException e) {
                ChunkPages pages = column(firstColumn).pages().getFirst();
                start = Math.max(start, (int) pages.position().first());
                throw explain(pages, e);
            }
        }

        @Override
        public int next() {
            start = end;
            int size = Math.min(Batch.MAX_ROWS, morselEnd - start);
            for (int i = firstColumn; size > 0 && i < endColumn; i++) {
                try {
                    size = Math.min(size, column(i).mostRows(start));
                } catch (RuntimeException e) {
                    throw explain(column(i).pages().getFirst(), e);
                }
            }
            end = start + size;
            return size;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            try {
                return column(column).load(start, end, rows, count);
            } catch (RuntimeException e) {
                throw explain(column(column).pages().getFirst(), e);
            }
        }

        private BroadheadException explain(ChunkPages within, RuntimeException error) {
            return Unreadable.explain(describe(within.leaf()) + " near row " + (groupStart + start), error);
        }
    }
}
