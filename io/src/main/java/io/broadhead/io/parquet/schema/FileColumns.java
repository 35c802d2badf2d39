package io.broadhead.io.parquet.schema;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.ipc.EmbeddedSchema;
import io.broadhead.io.rows.FileSchemas;
import io.broadhead.lazy.scan.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/// The top-level columns of a file.
public final class FileColumns {
    private final SchemaNode root;
    private final int leaves;
    private final List<Shape> shapes = new ArrayList<>();
    private final Schema schema;

    /// @param int96 the unit in which `INT96` timestamps are read
    public FileColumns(FileMetaData metadata, TimeUnit int96) {
        this.root = SchemaNode.rootOf(metadata.schema);
        this.leaves = (int) root.descendants().filter(SchemaNode::isLeaf).count();
        Map<String, DataType> declared =
                embeddedSchema(metadata).map(EmbeddedSchema::decode).orElse(Map.of());
        Shapes finder = new Shapes(metadata, leaves, int96);
        for (SchemaNode column : root.children()) {
            try {
                shapes.add(finder.field(root, column, declared.get(column.name())));
            } catch (InvalidQueryException e) {
                throw FileSchemas.refusedType(column.name(), e);
            }
        }
        this.schema = FileSchemas.of(
                root.children().stream().map(SchemaNode::name).toList(),
                shapes.stream().map(Shape::type).toList());
    }

    /// The text of the Arrow schema among a footer's keys and values.
    public static Optional<String> embeddedSchema(FileMetaData metadata) {
        return Objects.requireNonNullElse(metadata.key_value_metadata, List.<KeyValue>of()).stream()
                .filter(pair -> pair.key.equals(EmbeddedSchema.KEY) && pair.value != null)
                .map(pair -> pair.value)
                .findFirst();
    }

    public SchemaNode root() {
        return root;
    }

    public int leaves() {
        return leaves;
    }

    public Schema schema() {
        return schema;
    }

    public Shape shape(String column) {
        return shapes.get(schema.indexOf(column));
    }

    /// The leaf that holds a column or a struct's field, if that is one value for each row.
    public Optional<Leaf> leaf(FieldPath path) {
        Shape shape = schema.contains(path.column()) ? shape(path.column()) : null;
        for (String name : path.fields()) {
            shape = shape instanceof Shape.Structs structs ? structs.fields().get(name) : null;
        }
        return shape instanceof Leaf leaf ? Optional.of(leaf) : Optional.empty();
    }
}
