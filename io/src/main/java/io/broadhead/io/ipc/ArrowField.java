package io.broadhead.io.ipc;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.rows.FileSchemas;
import java.util.List;

/// A column as an IPC schema declares it.
///
/// @param dictionary the number of its dictionary, if its storage is coded
record ArrowField(String name, DataType type, Storage storage, List<ArrowField> children, long dictionary) {
    /// A field that has no children and no dictionary.
    static ArrowField flat(String name, DataType type) {
        return new ArrowField(name, type, Storage.of(type), List.of(), 0);
    }

    static Schema schemaOf(List<ArrowField> fields) {
        return FileSchemas.of(
                fields.stream().map(ArrowField::name).toList(),
                fields.stream().map(ArrowField::type).toList());
    }
}
