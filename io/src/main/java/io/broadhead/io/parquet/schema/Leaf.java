package io.broadhead.io.parquet.schema;

import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.StoredType;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/// A column as the file stores it, with one chunk in each row group.
///
/// @param type as the schema shows it, so perhaps refined
/// @param ordered whether its `min_value` and `max_value` statistics follow its type's order
/// @param countsNulls whether its `null_count` statistics can be believed
public record Leaf(SchemaNode node, DataType type, StoredType stored, boolean ordered, boolean countsNulls)
        implements Shape {
    @Override
    public Levels levels() {
        return node.levels();
    }

    @Override
    public Stream<Leaf> leaves() {
        return Stream.of(this);
    }

    @Override
    public Shape keeping(List<List<String>> paths) {
        return this;
    }

    public String name() {
        return String.join(".", node.path());
    }

    /// This column's part of a row group, with where its indexes lie.
    public ColumnChunk entryIn(RowGroup group) {
        return group.columns.get(node.firstLeaf());
    }

    /// The size that the footer gives that part once it is decompressed, which serves only as an estimate.
    public double statedBytesIn(RowGroup group) {
        return entryIn(group).meta_data instanceof ColumnMetaData chunk
                ? (double) Math.max(0, chunk.total_uncompressed_size)
                : 0;
    }

    /// The checked metadata of that part.
    public ColumnMetaData chunkIn(RowGroup group) {
        ColumnChunk chunk = entryIn(group);
        if (chunk.file_path != null && !chunk.file_path.isEmpty()) {
            throw Unreadable.unsupported("column data in another file");
        }
        ColumnMetaData metadata = Unreadable.present(chunk.meta_data, "a column chunk has no metadata");
        Unreadable.check(
                metadata.type == stored.physical() && metadata.path_in_schema.equals(node.path()),
                "a column chunk disagrees with the schema");
        Unreadable.check(
                levels().isRepeated() ? metadata.num_values >= group.num_rows : metadata.num_values == group.num_rows,
                "a column's length differs from its row group's");
        return metadata;
    }

    /// Where the pages of that part lie.
    public ByteRange pagesIn(RowGroup group) {
        ColumnMetaData chunk = chunkIn(group);
        // Some writers give 0 for a dictionary that is absent, and some start their data pages with the dictionary.
        long start = chunk.dictionary_page_offset > 0
                ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
                : chunk.data_page_offset;
        Unreadable.check(
                start >= 0 && chunk.total_compressed_size >= 0 && start + chunk.total_compressed_size >= 0,
                "a column chunk has an impossible place");
        return new ByteRange(start, start + chunk.total_compressed_size);
    }
}
