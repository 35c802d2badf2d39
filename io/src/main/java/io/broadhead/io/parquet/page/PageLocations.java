package io.broadhead.io.parquet.page;

import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.schema.Leaf;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;

/// A chunk's offset index: where each data page lies, and the row with which it starts.
public final class PageLocations {
    private final long[] offsets;
    private final int[] firstRows;
    private final int rows;

    private PageLocations(List<PageLocation> pages, ByteRange chunk, int rows) {
        this.offsets = new long[pages.size()];
        this.firstRows = new int[pages.size()];
        this.rows = rows;
        Unreadable.check(
                !pages.isEmpty() && pages.getFirst().first_row_index == 0, "a page index lacks its first page");
        for (int i = 0; i < offsets.length; i++) {
            PageLocation page = pages.get(i);
            Unreadable.check(
                    page.offset >= (i == 0 ? chunk.start() : offsets[i - 1] + 1)
                            && page.offset < chunk.end()
                            && page.first_row_index >= (i == 0 ? 0 : firstRows[i - 1])
                            && page.first_row_index <= rows,
                    "a page index is out of order");
            offsets[i] = page.offset;
            firstRows[i] = (int) page.first_row_index;
        }
    }

    /// Reads a chunk's index, if it has one.
    public static Optional<PageLocations> read(Leaf leaf, RowGroup group, RangeReader.Window file) {
        ColumnChunk chunk = leaf.entryIn(group);
        if (chunk.offset_index_offset <= 0 || chunk.offset_index_length <= 0) {
            return Optional.empty();
        }
        OffsetIndex index = Thrift.readWhole(
                new OffsetIndex(), file.read(chunk.offset_index_offset, chunk.offset_index_length), "a page index");
        return Optional.of(new PageLocations(index.page_locations, leaf.pagesIn(group), (int) group.num_rows));
    }

    public int size() {
        return offsets.length;
    }

    /// The page that holds a row.
    public int pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        int page = found >= 0 ? found : -found - 2;
        while (endRow(page) <= row) {
            page++;
        }
        return page;
    }

    long offset(int page) {
        return offsets[page];
    }

    public int firstRow(int page) {
        return firstRows[page];
    }

    public int endRow(int page) {
        return page + 1 < firstRows.length ? firstRows[page + 1] : rows;
    }
}
