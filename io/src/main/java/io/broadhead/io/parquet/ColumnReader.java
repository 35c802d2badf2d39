package io.broadhead.io.parquet;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.Decoders;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Moves one worker forward through the pages of one column. Only headers are read until rows are asked for.
final class ColumnReader {
    private final Leaf leaf;
    private final PageLoader pages;
    private final MemoryBudget memory;
    private final PageBuffer buffer;
    private final Decoders decoders;
    private final NullSpreader spreader;
    private final Vec out;

    private ColumnMetaData chunk = new ColumnMetaData();
    private long nextHeader;
    private long chunkEnd;
    private @Nullable StoredPage dictionaryPage;
    private @Nullable Codebook dictionary;

    private @Nullable StoredPage page;
    private int pageStart;
    private int pageEnd;
    private @Nullable ValueDecoder rowsOfPage;

    ColumnReader(Leaf leaf, PageLoader pages, int batchRows, MemoryBudget memory) {
        this.leaf = leaf;
        this.pages = pages;
        this.memory = memory;
        this.buffer = new PageBuffer(memory);
        this.decoders = new Decoders(leaf.stored(), batchRows, memory);
        this.spreader = new NullSpreader();
        this.out = new Vec(leaf.type(), batchRows);
    }

    /// Moves to just before the first page of a row group.
    void open(RowGroup group) {
        chunk = leaf.chunkIn(group);
        // Some writers give 0 for a dictionary that is absent, and some start their data pages with the dictionary.
        nextHeader = chunk.dictionary_page_offset > 0
                ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
                : chunk.data_page_offset;
        chunkEnd = nextHeader + chunk.total_compressed_size;
        memory.release(dictionary == null ? 0 : footprint(dictionary));
        dictionary = null;
        dictionaryPage = null;
        pageEnd = 0;
    }

    /// Moves to the page that holds a row of the group, and gives the row at which that page ends.
    int advanceTo(int row) {
        while (row >= pageEnd) {
            StoredPage next = pages.readHeader(nextHeader, chunkEnd, chunk);
            Unreadable.check(
                    next.rows() <= chunk.num_values - pageEnd, "a column's pages hold more rows than its row group");
            if (next.header().type == PageType.DICTIONARY_PAGE) {
                Unreadable.check(dictionaryPage == null && pageEnd == 0, "a dictionary is not its column's first page");
                dictionaryPage = next;
            }
            page = next;
            nextHeader = next.end();
            pageStart = pageEnd;
            pageEnd += next.rows();
            rowsOfPage = null;
        }
        return pageEnd;
    }

    /// The rows `start + rows[i]`, or `start + i` if `rows` is null, which all lie in the current page.
    Vec load(int start, int @Nullable [] rows, int count) {
        out.noNulls();
        if (count > 0) {
            if (rowsOfPage == null) {
                rowsOfPage = decode(requireNonNull(page));
            }
            rowsOfPage.read(start - pageStart, rows, count, out);
        }
        return out;
    }

    private ValueDecoder decode(StoredPage stored) {
        ByteCursor bytes = pages.load(stored, buffer);
        HybridDecoder levels = new HybridDecoder(
                stored.isVersion2() ? levels(stored.version2(), bytes) : levels(stored.version1(), bytes), 1);
        int count = leaf.optional() ? levels.countOnes(0, stored.rows()) : stored.rows();
        Unreadable.check(
                !stored.isVersion2() || count == stored.rows() - stored.version2().num_nulls,
                "a page's nulls differ from its null count");
        ValueDecoder values = decoders.of(stored.encoding(), bytes, count, this::dictionary);
        return count == stored.rows() ? values : spreader.over(levels, values);
    }

    private ByteCursor levels(DataPageHeader header, ByteCursor bytes) {
        if (leaf.optional() && header.definition_level_encoding != Encoding.RLE) {
            throw Unreadable.unsupported("the encoding " + header.definition_level_encoding + " for nulls");
        }
        return bytes.slice(leaf.optional() ? bytes.readInt() : 0);
    }

    private static ByteCursor levels(DataPageHeaderV2 header, ByteCursor bytes) {
        var _ = bytes.skip(header.repetition_levels_byte_length);
        return bytes.slice(header.definition_levels_byte_length);
    }

    private Codebook dictionary() {
        if (dictionary == null) {
            StoredPage stored = Unreadable.present(dictionaryPage, "a page refers to a dictionary, and there is none");
            DictionaryPageHeader header = stored.dictionary();
            if (header.encoding != Encoding.PLAIN && header.encoding != Encoding.PLAIN_DICTIONARY) {
                throw Unreadable.unsupported("the encoding " + header.encoding + " for a dictionary");
            }
            Vec entries = Decoders.readAll(leaf.stored(), pages.loadBriefly(stored), header.num_values);
            Codebook read = new Codebook(entries, header.num_values);
            memory.reserve(footprint(read));
            dictionary = read;
        }
        return dictionary;
    }

    private static long footprint(Codebook codebook) {
        return codebook.values().heapBytes() + codebook.values().bytes().length;
    }
}
