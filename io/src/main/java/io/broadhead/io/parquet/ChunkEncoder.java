package io.broadhead.io.parquet;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.DictionaryEncoder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.parquet.encoding.HybridEncoder;
import io.broadhead.io.parquet.encoding.PlainEncoder;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.parquet.page.Thrift;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/// Encodes one column of a row group as Snappy-compressed version 1 pages with checksums.
final class ChunkEncoder {
    private static final int PAGE_ROWS = 1 << 14;

    /// A dictionary is used if its entries occur this many times on average.
    private static final int LEAST_REPEATS = 4;

    private final StoredType stored;
    private final ByteSink out;
    private final Compressor snappy = SnappyCompressor.create();
    private final ByteSink page = new ByteSink();
    private final int[] levels;
    private final Vec values;
    private int rows;
    private int count;
    private long uncompressedSize;

    private ChunkEncoder(WrittenType type, Column column, ByteSink out) {
        this.stored = type.stored();
        this.out = out;
        this.levels = new int[(int) column.length()];
        this.values = new Vec(stored.type(), levels.length);
        column.forEachBatch(this::collect);
        values.noNulls();
        type.convert(values, count);
    }

    /// Writes pages to `out`, which is empty and will lie at `position` in the file.
    static ColumnMetaData encode(WrittenType type, Column column, long position, ByteSink out) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            return new ChunkEncoder(type, column, out).encode(type.element().name, position, memory);
        }
    }

    private void collect(Vec batch, int size) {
        int[] present = new int[size];
        int found = 0;
        for (int i = 0; i < size; i++) {
            levels[rows + i] = batch.isNull(i) ? 0 : 1;
            present[found] = i;
            found += levels[rows + i];
        }
        values.append(count, batch, present, found);
        rows += size;
        count += found;
    }

    private ColumnMetaData encode(String name, long position, MemoryBudget memory) {
        DictionaryEncoder dictionary = new DictionaryEncoder(stored.type(), memory);
        int[] codes = dictionary.encode(values, count).ints();
        int entries = dictionary.size();
        boolean encoded = entries > 0 && entries <= count / LEAST_REPEATS && !(stored.type() instanceof DataType.Bool);
        if (encoded) {
            PlainEncoder.write(stored, dictionary.finish().values(), 0, entries, page);
            writePage(new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                    .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN)));
        }
        long firstDataPage = position + out.size();
        writeDataPages(encoded ? codes : null, Math.max(1, HybridEncoder.widthOf(entries - 1)));
        List<Encoding> encodings = encoded
                ? List.of(Encoding.RLE, Encoding.PLAIN, Encoding.RLE_DICTIONARY)
                : List.of(Encoding.RLE, Encoding.PLAIN);
        ColumnMetaData chunk = new ColumnMetaData(
                        stored.physical(),
                        encodings,
                        List.of(name),
                        CompressionCodec.SNAPPY,
                        rows,
                        uncompressedSize,
                        out.size(),
                        firstDataPage)
                .setStatistics(Bounds.of(stored, values, count).setNull_count(rows - count));
        return encoded ? chunk.setDictionary_page_offset(position) : chunk;
    }

    private void writeDataPages(int @Nullable [] codes, int width) {
        int firstValue = 0;
        for (int start = 0; start < rows; start += PAGE_ROWS) {
            int end = Math.min(rows, start + PAGE_ROWS);
            int endValue = firstValue + Arrays.stream(levels, start, end).sum();
            int length = page.claim(Integer.BYTES);
            HybridEncoder.write(levels, start, end, 1, page);
            LittleEndian.setInt(page.array(), length, page.size() - Integer.BYTES);
            if (codes == null) {
                PlainEncoder.write(stored, values, firstValue, endValue, page);
            } else {
                page.put(width, 1);
                HybridEncoder.write(codes, firstValue, endValue, width, page);
            }
            Encoding encoding = codes == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
            writePage(new PageHeader(PageType.DATA_PAGE, 0, 0)
                    .setData_page_header(new DataPageHeader(end - start, encoding, Encoding.RLE, Encoding.RLE)));
            firstValue = endValue;
        }
    }

    /// Writes out and clears `page`.
    private void writePage(PageHeader header) {
        byte[] compressed = new byte[snappy.maxCompressedLength(page.size())];
        int size = snappy.compress(page.array(), 0, page.size(), compressed, 0, compressed.length);
        CRC32 checksum = new CRC32();
        checksum.update(compressed, 0, size);
        int start = out.size();
        Thrift.write(
                header.setUncompressed_page_size(page.size())
                        .setCompressed_page_size(size)
                        .setCrc((int) checksum.getValue()),
                out);
        uncompressedSize += (long) out.size() - start + page.size();
        out.put(compressed, 0, size);
        page.clear();
    }
}
