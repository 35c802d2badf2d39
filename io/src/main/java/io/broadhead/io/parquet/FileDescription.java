package io.broadhead.io.parquet;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.ipc.EmbeddedSchema;
import io.broadhead.io.parquet.schema.FileColumns;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.parquet.schema.Shape;
import io.broadhead.io.parquet.skip.ChunkStatistics;
import io.broadhead.lazy.scan.ColumnStatistics;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// What a Parquet file's footer says, as tables and maps.
public final class FileDescription {
    private record Chunk(int group, Leaf leaf, ColumnChunk entry, ColumnMetaData metadata) {
        Statistics statistics() {
            return Objects.requireNonNullElseGet(metadata.statistics, Statistics::new);
        }

        @Nullable
        Long nulls() {
            if (leaf.levels().definition() == 0) {
                return 0L;
            }
            return statistics().isSetNull_count() && statistics().null_count >= 0 ? statistics().null_count : null;
        }

        @Nullable
        String bound(Function<ColumnStatistics, @Nullable Scalar> side) {
            return switch (side.apply(ChunkStatistics.of(leaf, statistics(), metadata.num_values))) {
                case null -> null;
                case Scalar bound ->
                    bound.value() instanceof BigDecimal number ? number.toPlainString() : String.valueOf(bound.value());
            };
        }
    }

    private final Path path;
    private final Footer footer;

    public FileDescription(Path path) {
        this.path = path;
        this.footer = Footer.read(path, ReadOptions.DEFAULTS);
    }

    public Schema schema() {
        return footer.columns().schema();
    }

    public long rows() {
        return Footer.rows(footer.rowGroups());
    }

    public Optional<String> createdBy() {
        return Optional.ofNullable(footer.metadata().created_by);
    }

    public SequencedMap<String, String> keyValues() {
        SequencedMap<String, String> pairs = toMap(footer.metadata().key_value_metadata);
        pairs.remove(EmbeddedSchema.KEY);
        return Collections.unmodifiableSequencedMap(pairs);
    }

    private static SequencedMap<String, String> toMap(@Nullable List<KeyValue> pairs) {
        SequencedMap<String, String> map = new LinkedHashMap<>();
        Objects.requireNonNullElse(pairs, List.<KeyValue>of())
                .forEach(pair -> map.put(pair.key, Objects.requireNonNullElse(pair.value, "")));
        return map;
    }

    public SequencedMap<String, String> keyValues(String column) {
        SchemaElement element =
                footer.columns().root().children().get(schema().indexOf(column)).element();
        SequencedMap<String, String> pairs = Unreadable.guard(
                path,
                () -> FileColumns.embeddedSchema(footer.metadata())
                        .map(text -> EmbeddedSchema.metadataOf(column, text))
                        .orElseGet(LinkedHashMap::new));
        if (element.isSetField_id()) {
            pairs.put("PARQUET:field_id", Integer.toString(element.field_id));
        }
        return Collections.unmodifiableSequencedMap(pairs);
    }

    public OptionalLong nullCount(String column) {
        Shape shape = footer.columns().shape(column);
        return Unreadable.guard(path, () -> ChunkStatistics.nulls(shape, footer.rowGroups()));
    }

    public Table fields() {
        return new Listing<>(footer.columns().root().descendants().toList())
                .add("path", DataType.STRING, node -> String.join(".", node.path()))
                .add(
                        "repetition",
                        DataType.STRING,
                        node -> node.element().repetition_type.name())
                .add(
                        "physical_type",
                        DataType.STRING,
                        node -> node.isLeaf() ? node.element().type.name() : null)
                .add("logical_type", DataType.STRING, node -> annotation(node.element()))
                .add(
                        "field_id",
                        DataType.INT32,
                        node -> node.element().isSetField_id() ? node.element().field_id : null)
                .table;
    }

    private static @Nullable String annotation(SchemaElement element) {
        if (element.logicalType != null && element.logicalType.isSet()) {
            return element.logicalType.getSetField().getFieldName();
        }
        return element.isSetConverted_type() ? element.converted_type.name() : null;
    }

    public Table rowGroups() {
        List<RowGroup> groups = footer.rowGroups();
        return new Listing<>(IntStream.range(0, groups.size()).boxed().toList())
                .add("row_group", DataType.INT32, i -> i)
                .add("rows", DataType.INT64, i -> groups.get(i).num_rows)
                .add("stored_bytes", DataType.INT64, i -> sum(groups.get(i), chunk -> chunk.total_compressed_size))
                .add(
                        "uncompressed_bytes",
                        DataType.INT64,
                        i -> sum(groups.get(i), chunk -> chunk.total_uncompressed_size))
                .table;
    }

    private long sum(RowGroup group, ToLongFunction<ColumnMetaData> size) {
        return Unreadable.guard(
                path,
                () -> leaves().stream()
                        .map(leaf -> leaf.chunkIn(group))
                        .mapToLong(size)
                        .sum());
    }

    public Table chunks() {
        return new Listing<>(chunksOf(leaves()))
                .add("row_group", DataType.INT32, Chunk::group)
                .add("path", DataType.STRING, chunk -> chunk.leaf.name())
                .add("codec", DataType.STRING, chunk -> chunk.metadata.codec.name())
                .add(
                        "encodings",
                        DataType.list(DataType.STRING),
                        chunk -> chunk.metadata.encodings.stream()
                                .filter(Objects::nonNull)
                                .map(Enum::name)
                                .toList())
                .add("values", DataType.INT64, chunk -> chunk.metadata.num_values)
                .add("nulls", DataType.INT64, Chunk::nulls)
                .add("min", DataType.STRING, chunk -> chunk.bound(ColumnStatistics::min))
                .add("max", DataType.STRING, chunk -> chunk.bound(ColumnStatistics::max))
                .add("stored_bytes", DataType.INT64, chunk -> chunk.metadata.total_compressed_size)
                .add("uncompressed_bytes", DataType.INT64, chunk -> chunk.metadata.total_uncompressed_size)
                .add("page_index", DataType.BOOLEAN, chunk -> chunk.entry.column_index_offset > 0)
                .add("bloom_filter", DataType.BOOLEAN, chunk -> chunk.metadata.bloom_filter_offset > 0)
                .add(
                        "key_values",
                        DataType.map(DataType.STRING, DataType.STRING),
                        chunk -> toMap(chunk.metadata.key_value_metadata))
                .table;
    }

    private List<Leaf> leaves() {
        return schema().names().stream()
                .flatMap(name -> footer.columns().shape(name).leaves())
                .toList();
    }

    private List<Chunk> chunksOf(List<Leaf> leaves) {
        List<RowGroup> groups = footer.rowGroups();
        return Unreadable.guard(
                path,
                () -> IntStream.range(0, groups.size())
                        .boxed()
                        .flatMap(i -> leaves.stream()
                                .map(leaf ->
                                        new Chunk(i, leaf, leaf.entryIn(groups.get(i)), leaf.chunkIn(groups.get(i)))))
                        .toList());
    }

    /// A table with a row for each item.
    private static final class Listing<T> {
        private final List<T> items;
        private Table table;

        Listing(List<T> items) {
            this.items = items;
            this.table = new Table(Schema.of(List.of(), List.of()), List.of(), items.size());
        }

        Listing<T> add(String name, DataType type, Function<T, @Nullable Object> value) {
            table = table.plus(name, Column.ofBoxed(type, items.size(), row -> value.apply(items.get((int) row))));
            return this;
        }
    }
}
