package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.dataset.DatasetSettings;
import org.jspecify.annotations.Nullable;

/// How the files of a folder or a glob are read as one table.
///
/// ```java
/// LazyFrame.scan("logs/*.csv", DatasetOptions.defaults().withMissingColumns(true).withFileColumn("file"));
/// ```
public final class DatasetOptions {
    private static final DatasetOptions DEFAULTS = new DatasetOptions(DatasetSettings.DEFAULTS);

    private final DatasetSettings settings;

    private DatasetOptions(DatasetSettings settings) {
        this.settings = settings;
    }

    /// Every file must have every column, and folders named `column=value` give columns too.
    public static DatasetOptions defaults() {
        return DEFAULTS;
    }

    /// Reads every file in this format and with these options, whatever it is called.
    public DatasetOptions withFormat(FormatOptions format) {
        return new DatasetOptions(settings.withFormat(format.format()));
    }

    /// With true, a column, a struct's field or a partition that a file lacks is null there.
    public DatasetOptions withMissingColumns(boolean allowed) {
        return new DatasetOptions(settings.withMissingColumns(allowed));
    }

    /// Adds a last column of this name, which holds the path of each row's file.
    public DatasetOptions withFileColumn(String name) {
        return new DatasetOptions(settings.withFileColumn(requireNonNull(name, "name")));
    }

    /// With false, the names of folders mean nothing.
    public DatasetOptions withHivePartitions(boolean used) {
        return new DatasetOptions(settings.withHive(used));
    }

    /// Gives a partition column a type, to which its values are cast from text.
    public DatasetOptions withPartitionType(String column, DataType type) {
        return new DatasetOptions(settings.withPartitionType(column, type));
    }

    /// Reads these columns and the partition columns, and casts each file's values to them. A file is then opened only
    /// by a query that needs it.
    public DatasetOptions withSchema(Schema schema) {
        return new DatasetOptions(settings.withSchema(requireNonNull(schema, "schema")));
    }

    DatasetSettings settings() {
        return settings;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DatasetOptions that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return "DatasetOptions[format=%s, missingColumns=%b, fileColumn=%s, hivePartitions=%b, partitionTypes=%s, schema=%s]"
                .formatted(
                        settings.format() == null ? null : settings.format().name(),
                        settings.missingColumns(),
                        settings.fileColumn(),
                        settings.hive(),
                        settings.partitionTypes(),
                        settings.schema());
    }
}
