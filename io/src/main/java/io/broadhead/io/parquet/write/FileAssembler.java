package io.broadhead.io.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.parquet.page.Thrift;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/// Lays a file out: each row group's chunks and then its Bloom filters, all the column indexes, all the offset indexes,
/// and the footer.
final class FileAssembler {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    /// About what a chunk's entry in the footer takes on the heap.
    private static final int ENTRY_BYTES = 1024;

    /// Bytes that are written later, and what notes where they went.
    @SuppressWarnings("ArrayRecordComponent")
    private record Deferred(byte[] bytes, ObjIntConsumer<Long> placed) {}

    private final OutputStream out;
    private final WrittenSchema schema;
    private final WriteOptions options;
    private final MemoryBudget memory;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<Deferred> bloomFilters = new ArrayList<>();
    private final List<Deferred> columnIndexes = new ArrayList<>();
    private final List<Deferred> offsetIndexes = new ArrayList<>();
    private long position;

    /// The first row group that lacks chunks.
    private int open;

    FileAssembler(OutputStream out, WrittenSchema schema, WriteOptions options, MemoryBudget memory)
            throws IOException {
        this.out = out;
        this.schema = schema;
        this.options = options;
        this.memory = memory;
        write(MAGIC);
    }

    /// Announces a row group, whose chunks come after those of the earlier ones.
    void addRowGroup(long rows) {
        groups.add(new RowGroup(new ArrayList<>(), 0, rows).setTotal_compressed_size(0));
    }

    /// Writes the next chunk, and closes it.
    void add(EncodedChunk chunk) throws IOException {
        RowGroup group = groups.get(open);
        if (group.columns.isEmpty()) {
            group.setFile_offset(position);
        }
        try (chunk) {
            ColumnMetaData metadata = chunk.placeAt(position);
            for (byte[] part : chunk.parts()) {
                write(part);
            }
            group.addToColumns(new ColumnChunk(0).setMeta_data(metadata));
            group.total_byte_size += metadata.total_uncompressed_size;
            group.total_compressed_size += metadata.total_compressed_size;
        }
        memory.reserve(ENTRY_BYTES);
        deferIndexes(chunk, group.columns.getLast());
        if (group.columns.size() == schema.leaves().size()) {
            write(bloomFilters);
            open++;
        }
    }

    private void deferIndexes(EncodedChunk chunk, ColumnChunk entry) {
        if (chunk.bloomFilter() instanceof byte[] filter) {
            defer(
                    bloomFilters,
                    filter,
                    (at, size) -> entry.meta_data.setBloom_filter_offset(at).setBloom_filter_length(size));
        }
        if (options.pageIndex()) {
            defer(
                    offsetIndexes,
                    Thrift.toBytes(chunk.offsetIndex()),
                    (at, size) -> entry.setOffset_index_offset(at).setOffset_index_length(size));
        }
        if (options.pageIndex() && chunk.columnIndex() instanceof ColumnIndex index) {
            defer(
                    columnIndexes,
                    Thrift.toBytes(index),
                    (at, size) -> entry.setColumn_index_offset(at).setColumn_index_length(size));
        }
    }

    private void defer(List<Deferred> kind, byte[] bytes, ObjIntConsumer<Long> placed) {
        memory.reserve(bytes.length);
        kind.add(new Deferred(bytes, placed));
    }

    void finish(List<KeyValue> keyValues) throws IOException {
        write(columnIndexes);
        write(offsetIndexes);
        long rows = groups.stream().mapToLong(group -> group.num_rows).sum();
        FileMetaData metadata = new FileMetaData(1, schema.elements(), rows, groups)
                .setCreated_by("Broadhead")
                .setColumn_orders(
                        Collections.nCopies(schema.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteSink footer = new ByteSink();
        Thrift.write(keyValues.isEmpty() ? metadata : metadata.setKey_value_metadata(keyValues), footer);
        footer.put(footer.size(), Integer.BYTES);
        footer.writeTo(out);
        write(MAGIC);
    }

    private void write(List<Deferred> kind) throws IOException {
        for (Deferred deferred : kind) {
            byte[] bytes = deferred.bytes;
            deferred.placed.accept(position, bytes.length);
            write(bytes);
            memory.release(bytes.length);
        }
        kind.clear();
    }

    private void write(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }
}
