package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Batch;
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

    private final ChunkPages pages;
    private final NullSpreader spreader = new NullSpreader();
    private final Vec out;
    private final Pieces pieces;
    private int[] picks = {};
    private boolean mayCrossPages;
    private int batchStart;
    private ChunkPages.Position batchPage;
    private long decodedFirst;
    private @Nullable ValueDecoder decoded;

    FlatReader(ChunkPages pages, int batchRows, MemoryBudget memory) {
        this.pages = pages;
        this.out = new Vec(pages.leaf().type(), batchRows);
        this.pieces = new Pieces(out, memory);
        this.batchPage = pages.position();
    }

    @Override
    public List<ChunkPages> pages() {
        return List.of(pages);
    }

    @Override
    public void restart() {
        batchStart = -1;
        decoded = null;
        mayCrossPages =
                out.layout() != Layout.VIEW || pages.chunk().total_uncompressed_size <= MOST_BYTES_TO_CROSS_PAGES;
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
        picks = picks.length < count ? new int[out.capacity()] : picks;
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
            decoded = count == page.entries() ? values : spreader.over(page.definitions(), values);
            decodedFirst = pages.position().first();
        }
        return decoded;
    }
}
