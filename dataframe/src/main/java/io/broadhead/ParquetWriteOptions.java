package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.format.Format;
import io.broadhead.io.ipc.EmbeddedSchema;
import io.broadhead.io.parquet.ParquetFormat;
import io.broadhead.io.parquet.ReadOptions;
import io.broadhead.io.parquet.write.Codec;
import io.broadhead.io.parquet.write.WriteOptions;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// How Parquet is written.
///
/// ```java
/// trips.writeParquet("trips.parquet", ParquetWriteOptions.defaults().withBloomFilter("id").withRowGroupRows(50_000));
/// ```
///
/// A part of a nested column is named by its path, as [ParquetMetadata#fields] shows it: `address.city`,
/// `tags.list.element` or `prices.key_value.key`.
public final class ParquetWriteOptions extends FormatOptions {
    private static final ParquetWriteOptions DEFAULTS = new ParquetWriteOptions(WriteOptions.DEFAULTS);

    /// What compresses pages.
    public enum Compression {
        NONE,
        SNAPPY,
        /// The format's `LZ4_RAW`.
        LZ4,
        /// With levels from 1 to 9, and 6 unless one is given.
        GZIP,
        /// With levels from 1 to 22, and 1 unless one is given.
        ZSTD
    }

    private final WriteOptions writing;

    private ParquetWriteOptions(WriteOptions writing) {
        this.writing = writing;
    }

    /// ZSTD, dictionaries, statistics, the page index, checksums and the Arrow schema, and no Bloom filters.
    public static ParquetWriteOptions defaults() {
        return DEFAULTS;
    }

    private ParquetWriteOptions with(Consumer<WriteOptions.Draft> change) {
        return new ParquetWriteOptions(writing.with(change));
    }

    public ParquetWriteOptions withCompression(Compression compression) {
        Codec codec = Codec.valueOf(compression.name());
        return withCodec(codec, codec.usualLevel());
    }

    /// A higher level takes longer to write, and mostly gives a smaller file.
    public ParquetWriteOptions withCompression(Compression compression, int level) {
        Codec codec = Codec.valueOf(compression.name());
        if (level < 1 || level > codec.highestLevel()) {
            throw new InvalidQueryException(compression + " has no level " + level
                    + (codec.highestLevel() == 0 ? ", nor any other" : "; give one from 1 to " + codec.highestLevel()));
        }
        return withCodec(codec, level);
    }

    private ParquetWriteOptions withCodec(Codec codec, int level) {
        return with(draft -> {
            draft.codec = codec;
            draft.level = level;
        });
    }

    /// With false, only enums get dictionaries.
    public ParquetWriteOptions withDictionaries(boolean used) {
        return with(draft -> draft.dictionaries = used);
    }

    /// The most rows in a row group, in place of 131,072.
    public ParquetWriteOptions withRowGroupRows(int rows) {
        checkPositive(rows, "the rows of a row group");
        return with(draft -> draft.rowGroupRows = rows);
    }

    /// The most memory that a row group's rows may take, in place of 128 MiB. A sink holds as much.
    public ParquetWriteOptions withRowGroupBytes(long bytes) {
        checkPositive(bytes, "the bytes of a row group");
        return with(draft -> draft.rowGroupBytes = bytes);
    }

    /// The most rows in a page, in place of 16,384. A page also ends once it has 1 MiB.
    public ParquetWriteOptions withPageRows(int rows) {
        checkPositive(rows, "the rows of a page");
        return with(draft -> draft.pageRows = rows);
    }

    private static void checkPositive(long number, String what) {
        if (number <= 0) {
            throw new InvalidQueryException(what + " must be at least 1, not " + number);
        }
    }

    /// With false, no bounds or null counts are written, for row groups or for pages.
    public ParquetWriteOptions withStatistics(boolean written) {
        return with(draft -> draft.statistics = written);
    }

    /// With false, neither the column index nor the offset index is written.
    public ParquetWriteOptions withPageIndex(boolean written) {
        return with(draft -> draft.pageIndex = written);
    }

    /// With false, pages have no CRC-32.
    public ParquetWriteOptions withChecksums(boolean written) {
        return with(draft -> draft.checksums = written);
    }

    /// With false, readers see only Parquet's own types: an enum is text, a duration an integer, and any zone UTC.
    public ParquetWriteOptions withArrowSchema(boolean written) {
        return with(draft -> draft.arrowSchema = written);
    }

    /// Adds Bloom filters that take 1% of absent values for present ones.
    public ParquetWriteOptions withBloomFilter(String column) {
        return withBloomFilter(column, 0.01);
    }

    /// Adds a Bloom filter to each row group of a column, or of all the parts of a nested one but its Booleans.
    ///
    /// @param falsePositives the share of absent values that may be taken for present ones
    public ParquetWriteOptions withBloomFilter(String column, double falsePositives) {
        if (!(falsePositives > 0 && falsePositives < 1)) {
            throw new InvalidQueryException(
                    "a Bloom filter's share of false positives must lie between 0 and 1, not " + falsePositives);
        }
        return with(draft -> draft.bloomFilters.put(requireNonNull(column), falsePositives));
    }

    /// Gives a column, or a part of one, the id by which table formats such as Iceberg know it.
    public ParquetWriteOptions withFieldId(String column, int id) {
        return with(draft -> draft.fieldIds.put(requireNonNull(column), id));
    }

    /// Adds a pair to the footer, which [ParquetMetadata#keyValues()] gives back.
    public ParquetWriteOptions withKeyValue(String key, String value) {
        if (key.equals(EmbeddedSchema.KEY)) {
            throw new InvalidQueryException("the key " + Quoting.quote(key) + " is the writer's own");
        }
        return with(draft -> draft.keyValues.put(key, requireNonNull(value)));
    }

    @Override
    Format format() {
        return new ParquetFormat(ReadOptions.DEFAULTS, writing);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParquetWriteOptions that && writing.equals(that.writing);
    }

    @Override
    public int hashCode() {
        return writing.hashCode();
    }

    @Override
    public String toString() {
        return "Parquet" + writing;
    }
}
