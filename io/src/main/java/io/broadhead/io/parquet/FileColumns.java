package io.broadhead.io.parquet;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.ipc.EmbeddedSchema;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.rows.FileSchemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// The top-level columns of a file. One of a type that is not read is refused only when it is asked for.
final class FileColumns {
    private record Element(SchemaElement element, int firstLeaf) {}

    private final FileMetaData metadata;
    private final List<String> names = new ArrayList<>();
    private final Map<String, List<Element>> elements = new HashMap<>();
    private final Map<String, DataType> declared;
    private int leaves;

    FileColumns(FileMetaData metadata) {
        this.metadata = metadata;
        Unreadable.check(!metadata.schema.isEmpty(), "it has no schema");
        // The schema is a tree in depth-first order, after its root.
        long descendants = 0;
        for (SchemaElement element : metadata.schema.subList(1, metadata.schema.size())) {
            if (descendants == 0) {
                names.add(element.name);
                elements.computeIfAbsent(element.name, _ -> new ArrayList<>()).add(new Element(element, leaves));
            } else {
                descendants--;
            }
            descendants += Math.max(0, element.num_children);
            leaves += element.num_children <= 0 && element.isSetType() ? 1 : 0;
        }
        Unreadable.check(
                descendants == 0 && names.size() == metadata.schema.getFirst().num_children,
                "its schema is not a tree");
        this.declared = Objects.requireNonNullElse(metadata.key_value_metadata, List.<KeyValue>of()).stream()
                .filter(pair -> pair.key.equals(EmbeddedSchema.KEY) && pair.value != null)
                .findFirst()
                .map(pair -> EmbeddedSchema.decode(pair.value))
                .orElse(Map.of());
    }

    List<String> names() {
        return names;
    }

    int leaves() {
        return leaves;
    }

    boolean has(String name) {
        return elements.containsKey(name);
    }

    Schema schema(List<String> wanted) {
        return Schema.of(wanted, wanted.stream().map(name -> leaf(name).type()).toList());
    }

    Leaf leaf(String name) {
        List<Element> named = elements.get(name);
        if (named == null) {
            throw new InvalidQueryException(Suggestions.unknown("column", name, names));
        }
        if (named.size() > 1) {
            throw FileSchemas.repeated(name);
        }
        SchemaElement element = named.getFirst().element;
        int index = named.getFirst().firstLeaf;
        DataType type = refine(ParquetTypes.read(element), declared.get(name));
        StoredType stored = new StoredType(type.decoded(), element.type, element.type_length);
        boolean optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
        return new Leaf(name, index, type, stored, optional, isOrdered(index, stored));
    }

    /// Adds what only the embedded Arrow schema records: a time zone, or that strings are a dictionary.
    private static DataType refine(DataType type, @Nullable DataType declared) {
        return switch (declared) {
            case DataType.Dictionary _, DataType.Categories _
            when type.equals(DataType.STRING) -> DataType.dictionary(type);
            case Refined refined -> refine(type, refined.base());
            case DataType.Timestamp(var _, String zone)
            when zone != null && type instanceof DataType.Timestamp stored && stored.zone() != null ->
                DataType.timestamp(stored.unit(), zone);
            case null, default -> type;
        };
    }

    private boolean isOrdered(int index, StoredType stored) {
        List<ColumnOrder> orders = metadata.column_orders;
        boolean declaresOrder =
                orders != null && orders.size() == leaves && orders.get(index).isSetTYPE_ORDER();
        return declaresOrder
                && switch (stored.physical()) {
                    case INT96 -> false;
                    // Before it joined Arrow's numbering, parquet-cpp compared the bytes of decimals wrongly.
                    case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                        stored.type() instanceof DataType.Text
                                || !String.valueOf(metadata.created_by).startsWith("parquet-cpp version");
                    case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> true;
                };
    }
}
