package io.broadhead.io.parquet.write;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.parquet.page.Thrift;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// The compressed pages of one leaf in one row group, which do not know their place in the file yet. Closing it gives
/// back their memory.
final class EncodedChunk implements AutoCloseable {
    private final WriteOptions options;
    private final MemoryBudget memory;
    private final ColumnMetaData metadata;
    private final List<byte[]> dictionaryPage = new ArrayList<>();
    private final List<byte[]> dataPages = new ArrayList<>();

    /// Their offsets count from the first data page.
    private final List<PageLocation> locations = new ArrayList<>();

    private final Map<Encoding, Integer> pagesByEncoding = new LinkedHashMap<>();
    private long dataBytes;
    private @Nullable ColumnIndex columnIndex;
    private byte @Nullable [] bloomFilter;

    EncodedChunk(WrittenLeaf leaf, WriteOptions options, MemoryBudget memory) {
        this.options = options;
        this.memory = memory.child();
        this.metadata = new ColumnMetaData(
                leaf.physical(), List.of(), leaf.path(), options.codec().declared(), 0, 0, 0, 0);
    }

    void addDataPage(ByteSink body, Encoding encoding, int entries, long firstRow, PageCompressor compressor) {
        PageHeader header = new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
        int size = add(header, body, compressor, dataPages);
        locations.add(new PageLocation(dataBytes, size, firstRow));
        dataBytes += size;
        metadata.num_values += entries;
        pagesByEncoding.merge(encoding, 1, Integer::sum);
    }

    void setDictionaryPage(ByteSink body, int entries, PageCompressor compressor) {
        PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN));
        var _ = add(header, body, compressor, dictionaryPage);
        metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
    }

    /// Gives the bytes of the page with its header.
    private int add(PageHeader header, ByteSink body, PageCompressor compressor, List<byte[]> parts) {
        byte[] compressed = compressor.compress(body);
        header.setUncompressed_page_size(body.size()).setCompressed_page_size(compressed.length);
        if (options.checksums()) {
            CRC32 checksum = new CRC32();
            checksum.update(compressed);
            header.setCrc((int) checksum.getValue());
        }
        byte[] start = Thrift.toBytes(header);
        int size = start.length + compressed.length;
        memory.reserve(size);
        parts.add(start);
        parts.add(compressed);
        metadata.total_uncompressed_size += (long) start.length + body.size();
        metadata.total_compressed_size += size;
        return size;
    }

    void setStatistics(Statistics statistics, @Nullable ColumnIndex index) {
        metadata.setStatistics(statistics);
        columnIndex = index;
    }

    void setBloomFilter(byte[] filter) {
        memory.reserve(filter.length);
        bloomFilter = filter;
    }

    @Nullable
    ColumnIndex columnIndex() {
        return columnIndex;
    }

    byte @Nullable [] bloomFilter() {
        return bloomFilter;
    }

    /// Its bytes, in order.
    List<byte[]> parts() {
        return Stream.concat(dictionaryPage.stream(), dataPages.stream()).toList();
    }

    /// Completes its metadata, once it is known where it starts.
    ColumnMetaData placeAt(long position) {
        if (!dictionaryPage.isEmpty()) {
            metadata.setDictionary_page_offset(position);
        }
        metadata.setData_page_offset(position + metadata.total_compressed_size - dataBytes);
        locations.forEach(page -> page.offset += metadata.data_page_offset);
        pagesByEncoding.forEach((encoding, pages) ->
                metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, pages)));
        return metadata.setEncodings(Stream.concat(
                        Stream.of(Encoding.RLE),
                        metadata.encoding_stats.stream().map(pages -> pages.encoding))
                .distinct()
                .toList());
    }

    /// Valid once it has been placed.
    OffsetIndex offsetIndex() {
        return new OffsetIndex(locations);
    }

    @Override
    public void close() {
        memory.close();
    }
}
