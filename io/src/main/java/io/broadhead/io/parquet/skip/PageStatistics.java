package io.broadhead.io.parquet.skip;

import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.page.PageLocations;
import io.broadhead.io.parquet.page.Thrift;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.lazy.scan.ColumnStatistics;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;

/// A chunk's column index: the statistics of each page, and the rows that it holds.
final class PageStatistics {
    private final Leaf leaf;
    private final PageLocations pages;
    private final ColumnIndex index;
    private int lastPage = -1;
    private ColumnStatistics last = ColumnStatistics.UNKNOWN;

    private PageStatistics(Leaf leaf, PageLocations pages, ColumnIndex index) {
        this.leaf = leaf;
        this.pages = pages;
        this.index = index;
        Unreadable.check(
                index.null_pages.size() == pages.size()
                        && index.min_values.size() == pages.size()
                        && index.max_values.size() == pages.size()
                        && (index.null_counts == null || index.null_counts.size() == pages.size()),
                "the parts of a page index differ in length");
    }

    /// Reads a chunk's indexes, if it has both and more than one page. Each kind lies together in the file, and so has
    /// its own window.
    static Optional<PageStatistics> read(
            Leaf leaf, RowGroup group, RangeReader.Window offsetIndexes, RangeReader.Window columnIndexes) {
        ColumnChunk chunk = leaf.entryIn(group);
        if (chunk.column_index_offset <= 0 || chunk.column_index_length <= 0) {
            return Optional.empty();
        }
        return PageLocations.read(leaf, group, offsetIndexes)
                .filter(pages -> pages.size() > 1)
                .map(pages -> new PageStatistics(
                        leaf,
                        pages,
                        Thrift.readWhole(
                                new ColumnIndex(),
                                columnIndexes.read(chunk.column_index_offset, chunk.column_index_length),
                                "a page index")));
    }

    /// The row at which the page that holds a row ends.
    int endOfPage(int row) {
        return pages.endRow(pages.pageOf(row));
    }

    /// The statistics of the page that holds a row.
    ColumnStatistics at(int row) {
        int page = pages.pageOf(row);
        if (page != lastPage) {
            lastPage = page;
            last = ofPage(page);
        }
        return last;
    }

    /// Where parquet-java kept no statistics it calls every page null, so only a null count is believed.
    private ColumnStatistics ofPage(int page) {
        Statistics statistics = new Statistics();
        if (!index.null_pages.get(page)) {
            statistics.setMin_value(index.min_values.get(page)).setMax_value(index.max_values.get(page));
        }
        int rows = pages.endRow(page) - pages.firstRow(page);
        if (index.null_counts != null && index.null_pages.get(page) == (index.null_counts.get(page) == rows)) {
            statistics.setNull_count(index.null_counts.get(page));
        }
        return ChunkStatistics.of(leaf, statistics, rows);
    }
}
