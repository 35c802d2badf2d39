package io.broadhead.io.ipc;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.rows.FileSchemas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column as an IPC schema declares it.
///
/// @param storage how its values lie, in the batch or in its dictionary
record ArrowField(
        String name,
        DataType type,
        Storage storage,
        @Nullable Indices indices) {
    sealed interface Storage {}

    /// One buffer in the layout of `type`, which may be wider or narrower than the column's.
    record Fixed(DataType type) implements Storage {}

    /// Offsets of `width` bytes, and the text that they cut up.
    record Offsets(int width) implements Storage {}

    /// String views, and any number of buffers of text.
    record Views() implements Storage {}

    /// The integers that refer to a dictionary.
    record Indices(long dictionary, DataType type) {}

    /// The field of this one's dictionary.
    ArrowField entries() {
        return new ArrowField(name, type.decoded(), storage, null);
    }

    /// How the buffers of a record batch hold it.
    Storage inBatch() {
        return indices == null ? storage : new Fixed(indices.type);
    }

    static Schema schemaOf(List<ArrowField> fields) {
        return FileSchemas.of(
                fields.stream().map(ArrowField::name).toList(),
                fields.stream().map(ArrowField::type).toList());
    }
}
