package io.broadhead.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.page.Thrift;
import io.broadhead.io.parquet.schema.FileColumns;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// A file's metadata, checked for consistency.
final class Footer {
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = 8;
    private static final int USUAL_BYTES = 16 << 10;
    private static final int MOST_BYTES = 256 << 20;

    private final byte[] bytes;
    private final ReadOptions options;
    private final FileMetaData metadata;
    private final FileColumns columns;
    private final List<RowGroup> rowGroups;

    private Footer(byte[] bytes, ReadOptions options) {
        this.bytes = bytes;
        this.options = options;
        this.metadata = Thrift.readWhole(new FileMetaData(), MemorySegment.ofArray(bytes), "its footer");
        if (metadata.isSetEncryption_algorithm()) {
            throw Unreadable.unsupported("encryption");
        }
        this.columns = new FileColumns(metadata, options.int96());
        for (RowGroup group : metadata.row_groups) {
            Unreadable.check(group.columns.size() == columns.leaves(), "a row group has other columns than the schema");
            Unreadable.check(group.num_rows >= 0, "a row group has a negative length");
            Unreadable.check(
                    group.num_rows > 0
                            || group.columns.stream()
                                    .allMatch(chunk -> chunk.meta_data == null || chunk.meta_data.num_values == 0),
                    "a row group has values and no rows");
            if (group.num_rows > Integer.MAX_VALUE) {
                throw Unreadable.unsupported("a row group of " + group.num_rows + " rows");
            }
        }
        // Early versions of parquet-rs leave the total at zero.
        Unreadable.check(
                rows(metadata.row_groups) == metadata.num_rows || metadata.num_rows == 0,
                "its row groups do not add up to its rows");
        this.rowGroups = chosen(metadata.row_groups, options.rowGroups());
    }

    private static List<RowGroup> chosen(List<RowGroup> all, @Nullable List<Integer> positions) {
        if (positions != null && !positions.isEmpty() && positions.getLast() >= all.size()) {
            throw new Unreadable("it has " + all.size() + " row groups, and so none numbered " + positions.getLast());
        }
        return positions == null ? all : positions.stream().map(all::get).toList();
    }

    static Footer read(Path path, ReadOptions options) {
        return Unreadable.guard(path, () -> {
            try (InputFile file = InputFile.open(path)) {
                return new Footer(readBytes(file, USUAL_BYTES), options);
            }
        });
    }

    /// The file's present footer, which is parsed only if it is no longer this one.
    Footer refresh(InputFile file) {
        byte[] present = readBytes(file, bytes.length + TAIL_BYTES);
        return Arrays.equals(present, bytes) ? this : new Footer(present, options);
    }

    /// It takes one read if the footer lies in the last `guess` bytes.
    private static byte[] readBytes(InputFile file, int guess) {
        int held = (int) Math.min(file.size(), guess);
        byte[] tail = file.read(file.size() - held, held);
        int end = held - TAIL_BYTES;
        if (end < 0 || !new String(tail, end + Integer.BYTES, Integer.BYTES, US_ASCII).equals(ParquetSource.MAGIC)) {
            throw notParquet(file);
        }
        int length = LittleEndian.getInt(tail, end);
        long start = file.size() - TAIL_BYTES - length;
        file.checkRange(start, length);
        if (length > MOST_BYTES) {
            throw Unreadable.unsupported("a footer of more than 256 MiB");
        }
        return length <= end ? Arrays.copyOfRange(tail, end - length, end) : file.read(start, length);
    }

    private static Unreadable notParquet(InputFile file) {
        if (file.holds(0, ENCRYPTED_MAGIC)) {
            return Unreadable.unsupported("encryption");
        }
        return new Unreadable(
                file.holds(0, ParquetSource.MAGIC)
                        ? "it is truncated: it starts as a Parquet file, and does not end as one"
                        : "it is not a Parquet file: it does not start with " + ParquetSource.MAGIC);
    }

    FileMetaData metadata() {
        return metadata;
    }

    FileColumns columns() {
        return columns;
    }

    /// Those that the options choose.
    List<RowGroup> rowGroups() {
        return rowGroups;
    }

    static long rows(List<RowGroup> groups) {
        return groups.stream().mapToLong(group -> group.num_rows).sum();
    }
}
