package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.DataPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a column that is one leaf. It decodes only the rows that are asked for, and only the pages that hold them.
///
/// Rows of one page are decoded in place. Those of several are copied together, so batches end with pages where that
/// leaves them long enough.
final class FlatReader implements ColumnReader {
    private static final int LEAST_BATCH_ROWS = 256;

    /// In a larger chunk of strings, a batch that crossed pages could need more memory than many pages do.
    private static final long MOST_BYTES_TO_CROSS_PAGES = 64 << 20;

    /// A chunk takes no more pages once it has this many bytes of them, so that a query can soon be cancelled.
    private static final long ENOUGH_CHUNK_BYTES = 64 << 20;

    private final ChunkPages pages;
    private final Scratch scratch;
    private Pieces pieces;
    private boolean mayCrossPages;
    private int batchStart;
    private ChunkPages.Position batchPage;
    private long decodedFirst;
    private @Nullable ValueDecoder decoded;

    FlatReader(ChunkPages pages, Scratch scratch) {
        this.pages = pages;
        this.scratch = scratch;
        this.pieces = scratch.vector(0, pages.leaf().type());
        this.batchPage = pages.position();
    }

    @Override
    public List<ChunkPages> pages() {
        return List.of(pages);
    }

    @Override
    public void restart(int position) {
        pieces = scratch.vector(position, pages.leaf().type());
        batchStart = -1;
        decoded = null;
        mayCrossPages = pieces.target().layout() != Layout.VIEW
                || pages.chunk().total_uncompressed_size <= MOST_BYTES_TO_CROSS_PAGES;
    }

    @Override
    public @Nullable Chunk readChunk(int start, int end, MemoryBudget memory) {
        if (!StringChunk.suits(pages.leaf())) {
            return null;
        }
        // A batch that ran into a plain page would keep all that page from being taken whole.
        mayCrossPages = false;
        pages.moveTo(start);
        if (pages.position().first() < start || !isAtPlainPage(end)) {
            return null;
        }
        decoded = null;
        StringChunk chunk = new StringChunk(pages, end - start, scratch, memory);
        long bytes = 0;
        do {
            chunk.addPage();
            bytes += pages.pageBytes();
        } while (bytes < ENOUGH_CHUNK_BYTES && pages.position().end() < end && pages.next() && isAtPlainPage(end));
        return chunk.finish();
    }

    private boolean isAtPlainPage(int end) {
        return pages.position().end() <= end && pages.canLoadInto();
    }

    @Override
    public int mostRows(int start) {
        if (!mayCrossPages) {
            pages.moveTo(start);
        }
        int left = (int) pages.position().end() - start;
        return left >= LEAST_BATCH_ROWS || !mayCrossPages ? left : Batch.MAX_ROWS;
    }

    @Override
    public Vec load(int start, int end, int @Nullable [] rows, int count) {
        Vec out = pieces.target();
        out.noNulls();
        if (count == 0) {
            return out;
        }
        if (start == batchStart) {
            pages.returnTo(batchPage);
        } else {
            pages.moveTo(start);
            batchStart = start;
            batchPage = pages.position();
        }
        if (start + (rows == null ? count - 1 : rows[count - 1]) < batchPage.end()) {
            decoder().read(start - (int) batchPage.first(), rows, count, out);
        } else {
            loadAcrossPages(start, rows == null ? Vec.firstRows(count) : rows, count);
        }
        return out;
    }

    private void loadAcrossPages(int start, int[] rows, int count) {
        int[] picks = scratch.picks();
        for (int done = 0, taken; done < count; done += taken) {
            pages.moveTo(start + rows[done]);
            ChunkPages.Position page = pages.position();
            int from = Math.max(start, (int) page.first());
            for (taken = 0; done + taken < count && start + rows[done + taken] < page.end(); taken++) {
                picks[taken] = start + rows[done + taken] - from;
            }
            pieces.append(
                    done, decoder(), from - (int) page.first(), picks[taken - 1] == taken - 1 ? null : picks, taken);
        }
    }

    /// A decoder of the current page that counts in rows.
    private ValueDecoder decoder() {
        if (decoded == null || decodedFirst != pages.position().first()) {
            DataPage page = pages.load();
            int count = pages.countValues(page);
            ValueDecoder values = pages.values(page, count);
            decoded = count == page.entries() ? values : scratch.spreader.over(page.definitions(), values);
            decodedFirst = pages.position().first();
        }
        return decoded;
    }
}
