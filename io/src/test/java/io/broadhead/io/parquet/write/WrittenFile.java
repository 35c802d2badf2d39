package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Tables;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.parquet.ParquetFormat;
import io.broadhead.io.parquet.ReadOptions;
import io.broadhead.io.parquet.page.Thrift;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;

/// A file's bytes, and the structures in them.
final class WrittenFile {
    final byte[] bytes;
    final FileMetaData footer;

    WrittenFile(byte[] bytes) {
        this.bytes = bytes;
        this.footer = read(new FileMetaData(), bytes.length - 8 - LittleEndian.getInt(bytes, bytes.length - 8));
    }

    static Context context(MemoryBudget memory, int threads) {
        return new Context(memory, threads, Simd.best(), Thread.currentThread());
    }

    static WrittenFile of(Table table, Consumer<WriteOptions.Draft> options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        DataFiles.write(table, out, new ParquetFormat(ReadOptions.DEFAULTS, WriteOptions.DEFAULTS.with(options)));
        return new WrittenFile(out.toByteArray());
    }

    static WrittenFile of(Table table) {
        return of(table, _ -> {});
    }

    <T extends shaded.parquet.org.apache.thrift.TBase<?, ?>> T read(T structure, long offset) {
        return Thrift.readWhole(structure, MemorySegment.ofArray(bytes).asSlice(offset), "it");
    }

    /// The first leaf's chunk in the first row group.
    ColumnChunk chunk() {
        return footer.row_groups.getFirst().columns.getFirst();
    }

    Statistics statistics() {
        return chunk().meta_data.statistics;
    }

    ColumnIndex columnIndex() {
        return read(new ColumnIndex(), chunk().column_index_offset);
    }

    List<PageLocation> pages() {
        return read(new OffsetIndex(), chunk().offset_index_offset).page_locations;
    }

    /// The encodings of that chunk's data pages, each once.
    List<Encoding> encodings() {
        return pages().stream()
                .map(page -> read(new PageHeader(), page.offset).data_page_header.encoding)
                .distinct()
                .toList();
    }

    void assertHolds(Table table, Path folder) throws IOException {
        Tables.assertSame(Tables.read(Files.write(folder.resolve("t.parquet"), bytes)), table);
    }
}
