package io.broadhead.io.parquet;

import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/// A file's metadata, checked for consistency.
final class Footer {
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = 8;
    private static final int MOST_BYTES = 256 << 20;

    private final byte[] bytes;
    private final FileMetaData metadata = new FileMetaData();
    private final FileColumns columns;

    private Footer(byte[] bytes) {
        this.bytes = bytes;
        Unreadable.check(Thrift.read(metadata, bytes, "its footer") != Thrift.INCOMPLETE, "its footer is incomplete");
        if (metadata.isSetEncryption_algorithm()) {
            throw Unreadable.unsupported("encryption");
        }
        this.columns = new FileColumns(metadata);
        long rows = 0;
        for (RowGroup group : metadata.row_groups) {
            Unreadable.check(group.columns.size() == columns.leaves(), "a row group has other columns than the schema");
            Unreadable.check(group.num_rows >= 0, "a row group has a negative length");
            if (group.num_rows > Integer.MAX_VALUE) {
                throw Unreadable.unsupported("a row group of " + group.num_rows + " rows");
            }
            rows += group.num_rows;
        }
        // Early versions of parquet-rs leave the total at zero.
        Unreadable.check(
                rows == metadata.num_rows || metadata.num_rows == 0, "its row groups do not add up to its rows");
    }

    static Footer read(InputFile file) {
        return new Footer(readBytes(file));
    }

    /// The file's present footer, which is parsed only if it is no longer this one.
    Footer refresh(InputFile file) {
        byte[] present = readBytes(file);
        return Arrays.equals(present, bytes) ? this : new Footer(present);
    }

    private static byte[] readBytes(InputFile file) {
        if (file.holds(0, ENCRYPTED_MAGIC)) {
            throw Unreadable.unsupported("encryption");
        }
        if (!file.holds(0, ParquetSource.MAGIC)) {
            throw new Unreadable("it is not a Parquet file: it does not start with " + ParquetSource.MAGIC);
        }
        long end = file.size() - TAIL_BYTES;
        if (end < ParquetSource.MAGIC.length() || !file.holds(end + Integer.BYTES, ParquetSource.MAGIC)) {
            throw new Unreadable("it is truncated: it starts as a Parquet file, and does not end as one");
        }
        int length = LittleEndian.getInt(file.read(end, Integer.BYTES), 0);
        file.checkRange(end - length, length);
        if (length > MOST_BYTES) {
            throw Unreadable.unsupported("a footer of more than 256 MiB");
        }
        return file.read(end - length, length);
    }

    FileColumns columns() {
        return columns;
    }

    List<RowGroup> rowGroups() {
        return metadata.row_groups;
    }

    long rows() {
        return metadata.row_groups.stream().mapToLong(group -> group.num_rows).sum();
    }
}
