package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.parquet.page.Thrift;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;

/// Rewrites the footer of a file, to get what other writers or damage produce.
final class Footers {
    private Footers() {}

    static FileMetaData edit(Path file, Consumer<FileMetaData> change) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int start = bytes.length - 8 - LittleEndian.getInt(bytes, bytes.length - 8);
        FileMetaData metadata = new FileMetaData();
        assertThat(Thrift.read(metadata, MemorySegment.ofArray(bytes).asSlice(start), "the footer"))
                .isPositive();
        change.accept(metadata);
        ByteSink out = new ByteSink();
        out.put(bytes, 0, start);
        write(file, out, metadata);
        return metadata;
    }

    /// Writes a file of the bytes so far and a footer.
    static Path write(Path file, ByteSink out, FileMetaData metadata) throws IOException {
        int start = out.size();
        Thrift.write(metadata, out);
        out.put(out.size() - start, Integer.BYTES);
        out.put(out.array(), 0, ParquetSource.MAGIC.length());
        return Files.write(file, Arrays.copyOf(out.array(), out.size()));
    }

    static ColumnMetaData firstChunk(FileMetaData metadata) {
        return metadata.row_groups.getFirst().columns.getFirst().meta_data;
    }
}
