package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.query.Feed;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.io.dataset.OldFiles;
import io.broadhead.io.dataset.PartitionedWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Writes a frame as a folder of Hive partitions, such as `year=2024/city=Oslo/part-….parquet`.
///
/// ```java
/// trips.write("trips", PartitionOptions.by("year", "city").withExisting(PartitionOptions.Existing.APPEND));
/// ```
public final class PartitionOptions extends OutputOptions {
    /// What becomes of the data files that the folder already holds.
    public enum Existing {
        /// The write fails before it starts.
        REFUSE,
        /// They stay.
        APPEND,
        /// They are deleted.
        REPLACE,
        /// They are deleted in the partitions that get new rows.
        REPLACE_PARTITIONS
    }

    private final List<String> keys;
    private final FormatOptions format;
    private final Existing existing;

    private PartitionOptions(List<String> keys, FormatOptions format, Existing existing) {
        this.keys = keys;
        this.format = format;
        this.existing = existing;
    }

    /// Parquet files under one level of folders for each of these columns, in a folder that holds no data yet.
    public static PartitionOptions by(String... columns) {
        return by(List.of(columns));
    }

    public static PartitionOptions by(List<String> columns) {
        if (columns.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            throw new InvalidQueryException("partitions need at least one column, and each only once, not " + columns);
        }
        return new PartitionOptions(List.copyOf(columns), ParquetWriteOptions.defaults(), Existing.REFUSE);
    }

    public PartitionOptions withFormat(FormatOptions chosen) {
        return new PartitionOptions(keys, requireNonNull(chosen, "format"), existing);
    }

    public PartitionOptions withExisting(Existing chosen) {
        return new PartitionOptions(keys, format, requireNonNull(chosen, "existing"));
    }

    @Override
    void write(Feed feed, Path folder) {
        PartitionedWriter.write(feed, folder, keys, format.format(), OldFiles.valueOf(existing.name()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartitionOptions that
                && keys.equals(that.keys)
                && format.equals(that.format)
                && existing == that.existing;
    }

    @Override
    public int hashCode() {
        return Objects.hash(keys, format, existing);
    }

    @Override
    public String toString() {
        return "PartitionOptions[by=%s, format=%s, existing=%s]".formatted(keys, format, existing);
    }
}
