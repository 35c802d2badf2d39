package io.broadhead.io.dataset;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.Format;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// How files are read as one table. `DatasetOptions` says what each part means.
///
/// @param format null where the files' names or contents show it
/// @param schema null where the files' schemas make it
public record DatasetSettings(
        @Nullable Format format,
        boolean missingColumns,
        @Nullable String fileColumn,
        boolean hive,
        Map<String, DataType> partitionTypes,
        @Nullable Schema schema) {
    public static final DatasetSettings DEFAULTS = new DatasetSettings(null, false, null, true, Map.of(), null);

    /// The end of a message about a column that a file lacks.
    static final String ALLOW_MISSING = "; DatasetOptions.withMissingColumns(true) reads it as null there";

    public DatasetSettings {
        partitionTypes = Map.copyOf(partitionTypes);
    }

    public DatasetSettings withFormat(Format chosen) {
        return new DatasetSettings(chosen, missingColumns, fileColumn, hive, partitionTypes, schema);
    }

    public DatasetSettings withMissingColumns(boolean allowed) {
        return new DatasetSettings(format, allowed, fileColumn, hive, partitionTypes, schema);
    }

    public DatasetSettings withFileColumn(String name) {
        return new DatasetSettings(format, missingColumns, name, hive, partitionTypes, schema);
    }

    public DatasetSettings withHive(boolean used) {
        return new DatasetSettings(format, missingColumns, fileColumn, used, partitionTypes, schema);
    }

    public DatasetSettings withPartitionType(String column, DataType type) {
        Map<String, DataType> types = new HashMap<>(partitionTypes);
        types.put(column, type);
        return new DatasetSettings(format, missingColumns, fileColumn, hive, types, schema);
    }

    public DatasetSettings withSchema(Schema given) {
        return new DatasetSettings(format, missingColumns, fileColumn, hive, partitionTypes, given);
    }

    /// Whether a single file is more than its format makes of it.
    public boolean changesOneFile() {
        return fileColumn != null || schema != null || !partitionTypes.isEmpty();
    }

    /// The type that a partition column was given.
    Optional<DataType> typeOf(String column) {
        return Optional.ofNullable(partitionTypes.get(column))
                .or(() -> Optional.ofNullable(schema)
                        .filter(given -> given.contains(column))
                        .map(given -> given.dtype(column)));
    }
}
