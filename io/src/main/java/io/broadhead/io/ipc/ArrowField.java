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

    /// Offsets of `width` bytes into a child, and as many sizes if the lists are views.
    record Lists(int width, boolean views, ArrowField element) implements Storage {}

    /// No buffer but the validity, and a child for each field.
    record Structs(List<ArrowField> fields) implements Storage {}

    /// The integers that refer to a dictionary.
    record Indices(long dictionary, DataType type) {}

    ArrowField named(String newName) {
        return new ArrowField(newName, type, storage, indices);
    }

    /// The field of this one's dictionary.
    ArrowField entries() {
        return new ArrowField(name, type.decoded(), storage, null);
    }

    List<ArrowField> children() {
        return switch (storage) {
            case Lists lists -> List.of(lists.element);
            case Structs(List<ArrowField> fields) -> fields;
            case Fixed _, Offsets _, Views _ -> List.of();
        };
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
