package io.broadhead.io.parquet;

import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.StoredType;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/// A flat column of a file.
///
/// @param index its position among each row group's chunks, which counts the leaves of nested columns too
/// @param type as the schema shows it, so perhaps a dictionary
/// @param ordered whether its `min_value` and `max_value` statistics follow its type's order
record Leaf(String name, int index, DataType type, StoredType stored, boolean optional, boolean ordered) {
    /// This column's part of a row group.
    ColumnMetaData chunkIn(RowGroup group) {
        ColumnChunk chunk = group.columns.get(index);
        if (chunk.file_path != null && !chunk.file_path.isEmpty()) {
            throw Unreadable.unsupported("column data in another file");
        }
        ColumnMetaData metadata = Unreadable.present(chunk.meta_data, "a column chunk has no metadata");
        Unreadable.check(
                metadata.type == stored.physical() && metadata.path_in_schema.equals(List.of(name)),
                "a column chunk disagrees with the schema");
        Unreadable.check(metadata.num_values == group.num_rows, "a column's length differs from its row group's");
        return metadata;
    }
}
