package io.broadhead.io.ipc;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.rows.FileSchemas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column as an IPC schema declares it.
///
/// @param children those in a record batch
/// @param dictionary present where the storage is coded
record ArrowField(
        String name,
        DataType type,
        Storage storage,
        List<ArrowField> children,
        @Nullable Dictionary dictionary) {
    record Dictionary(long id, ArrowField entries) {}

    static Schema schemaOf(List<ArrowField> fields) {
        return Schema.of(
                FileSchemas.distinct(fields.stream().map(ArrowField::name).toList()),
                fields.stream().map(ArrowField::type).toList());
    }
}
