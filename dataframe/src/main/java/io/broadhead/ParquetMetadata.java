package io.broadhead;

import io.broadhead.expr.Schema;
import io.broadhead.io.parquet.FileDescription;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/// What a Parquet file says of itself. Only its footer is read.
///
/// ```java
/// ParquetMetadata.read("trips.parquet").chunks().select("row_group", "path", "codec", "nulls");
/// ```
public final class ParquetMetadata {
    private final FileDescription file;

    private ParquetMetadata(FileDescription file) {
        this.file = file;
    }

    /// Reads a file's footer.
    ///
    /// @throws FileException if the file is missing, damaged or not Parquet
    public static ParquetMetadata read(Path file) {
        return new ParquetMetadata(new FileDescription(file));
    }

    public static ParquetMetadata read(String file) {
        return read(LazyFrame.path(file));
    }

    /// The columns as a scan gives them.
    public Schema schema() {
        return file.schema();
    }

    public long rows() {
        return file.rows();
    }

    /// The program that wrote the file, as it names itself.
    public Optional<String> createdBy() {
        return file.createdBy();
    }

    /// The file's keys and values, without the embedded Arrow schema.
    public Map<String, String> keyValues() {
        return file.keyValues();
    }

    /// What the embedded Arrow schema says of a column, and its field id as `PARQUET:field_id`.
    public Map<String, String> keyValues(String column) {
        return file.keyValues(column);
    }

    /// How many nulls a column has. It is unknown if the column is nested, or if a row group does not say.
    public OptionalLong nullCount(String column) {
        return file.nullCount(column);
    }

    /// A row for each element of the Parquet schema, depth first: `path`, `repetition`, `physical_type`,
    /// `logical_type` and `field_id`.
    public DataFrame fields() {
        return new DataFrame(file.fields());
    }

    /// A row for each row group: `row_group`, `rows`, `stored_bytes` and `uncompressed_bytes`.
    public DataFrame rowGroups() {
        return new DataFrame(file.rowGroups());
    }

    /// A row for each leaf in each row group: `row_group`, `path`, `codec`, `encodings`, `values`, `nulls`, `min`,
    /// `max`, `stored_bytes`, `uncompressed_bytes`, `page_index`, `bloom_filter` and `key_values`. The bounds are
    /// text, and null where a scan would not trust them.
    public DataFrame chunks() {
        return new DataFrame(file.chunks());
    }

    @Override
    public String toString() {
        return "ParquetMetadata[rows=" + rows() + ", schema=" + schema() + "]";
    }
}
