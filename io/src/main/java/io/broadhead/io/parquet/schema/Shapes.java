package io.broadhead.io.parquet.schema;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.rows.FileSchemas;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// Finds the lists, maps and structs in a schema's tree, by the format's rules for the shapes of older writers.
final class Shapes {
    /// These writers stated no nulls for an Arrow dictionary that had some. A file need not show which was one.
    private static final Pattern MISCOUNTS_NULLS =
            Pattern.compile("parquet-cpp version|parquet-cpp-arrow version [0-5]\\.|Arrow2 ");

    private final FileMetaData metadata;
    private final boolean countsNulls;
    private final int leaves;
    private final TimeUnit int96;

    Shapes(FileMetaData metadata, int leaves, TimeUnit int96) {
        this.metadata = metadata;
        this.countsNulls =
                !MISCOUNTS_NULLS.matcher(String.valueOf(metadata.created_by)).lookingAt();
        this.leaves = leaves;
        this.int96 = int96;
    }

    /// The shape of a field of `parent`. One that repeats with no annotation is a list that is never null.
    Shape field(SchemaNode parent, SchemaNode node, @Nullable DataType declared) {
        return node.isRepeated()
                ? list(parent, value(node, DeclaredTypes.element(declared)), declared)
                : value(node, declared);
    }

    /// The shape of one occurrence of a node.
    private Shape value(SchemaNode node, @Nullable DataType declared) {
        if (node.isLeaf()) {
            return leaf(node, declared);
        }
        if (node.children().isEmpty()) {
            throw node.refusal("group without fields");
        }
        SchemaNode repeated = node.children().getFirst();
        if (node.children().size() > 1 || !repeated.isRepeated()) {
            return struct(node, declared);
        }
        DataType element = DeclaredTypes.element(declared);
        if (isMap(node.element()) && repeated.children().size() == 2) {
            return map(node, repeated, declared);
        }
        if (isMap(node.element()) || isList(node.element())) {
            return list(
                    node,
                    wrapsElement(node, repeated)
                            ? value(repeated.children().getFirst(), element)
                            : value(repeated, element),
                    declared);
        }
        return struct(node, declared);
    }

    private static boolean isList(SchemaElement element) {
        return element.converted_type == ConvertedType.LIST
                || (element.logicalType != null && element.logicalType.isSetLIST());
    }

    private static boolean isMap(SchemaElement element) {
        return element.converted_type == ConvertedType.MAP
                || element.converted_type == ConvertedType.MAP_KEY_VALUE
                || (element.logicalType != null && element.logicalType.isSetMAP());
    }

    /// Whether a list's repeated node only holds the element. In a list of two levels it is the element.
    private static boolean wrapsElement(SchemaNode list, SchemaNode repeated) {
        return repeated.children().size() == 1
                && !repeated.children().getFirst().isRepeated()
                && !repeated.name().equals("array")
                && !repeated.name().equals(list.name() + "_tuple");
    }

    private static Shape list(SchemaNode outer, Shape element, @Nullable DataType declared) {
        return new Shape.Lists(DeclaredTypes.refine(DataType.list(element.type()), declared), outer.levels(), element);
    }

    private Shape map(SchemaNode outer, SchemaNode entry, @Nullable DataType declared) {
        Shape.Structs entries = struct(entry, List.of("key", "value"), DeclaredTypes.element(declared));
        List<DataType> parts = Layout.children(entries.type());
        return new Shape.Lists(
                DeclaredTypes.refine(DataType.map(parts.getFirst(), parts.getLast()), declared),
                outer.levels(),
                entries);
    }

    private Shape struct(SchemaNode node, @Nullable DataType declared) {
        return struct(node, node.children().stream().map(SchemaNode::name).toList(), declared);
    }

    private Shape.Structs struct(SchemaNode node, List<String> names, @Nullable DataType declared) {
        SequencedMap<String, Shape> fields = new LinkedHashMap<>();
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Shape field = field(node, node.children().get(i), DeclaredTypes.field(declared, i, names.size()));
            fields.put(names.get(i), field);
            types.add(field.type());
        }
        return new Shape.Structs(
                DeclaredTypes.refine(DataType.struct(FileSchemas.of(names, types)), declared), node.levels(), fields);
    }

    private Leaf leaf(SchemaNode node, @Nullable DataType declared) {
        SchemaElement element = node.element();
        DataType type = DeclaredTypes.refine(LeafTypes.of(node, int96), declared);
        StoredType stored = StoredType.of(type, element);
        return new Leaf(node, type, stored, declaresOrder(node) && keepsOrder(element, stored), countsNulls);
    }

    private boolean declaresOrder(SchemaNode leaf) {
        List<ColumnOrder> orders = metadata.column_orders;
        return orders != null
                && orders.size() == leaves
                && orders.get(leaf.firstLeaf()).isSet();
    }

    private boolean keepsOrder(SchemaElement element, StoredType stored) {
        LogicalType logical = element.logicalType;
        if (logical != null && (!logical.isSet() || logical.isSetGEOMETRY() || logical.isSetGEOGRAPHY())) {
            return false;
        }
        return switch (stored.type().decoded()) {
            case DataType.MonthDayNano _, DataType.Categories _, DataType.Nothing _ -> false;
            case DataType.Timestamp _ -> stored.physical() != org.apache.parquet.format.Type.INT96;
            // Before it joined Arrow's numbering, parquet-cpp compared the bytes of decimals wrongly.
            case DataType.Decimal _, DataType.Decimal256 _ ->
                !stored.isBytes() || !String.valueOf(metadata.created_by).startsWith("parquet-cpp version");
            default -> true;
        };
    }
}
