package io.broadhead.io.ipc;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.bytes.Unreadable;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Field;

/// The Arrow schema that writers put in a Parquet footer, for the types that Parquet cannot express.
public final class EmbeddedSchema {
    public static final String KEY = "ARROW:schema";

    private EmbeddedSchema() {}

    public static String encode(Schema schema) {
        List<DataType> types =
                schema.dtypes().stream().map(EmbeddedSchema::declared).toList();
        return Base64.getEncoder().encodeToString(SchemaWriter.message(Schema.of(schema.names(), types)));
    }

    /// A type as it comes back from Parquet. To declare a layout that no reader restores would only make some refuse
    /// the file, or miss a time zone within it.
    private static DataType declared(DataType type) {
        return switch (type) {
            case DataType.Dictionary dictionary -> {
                DataType values = declared(dictionary.base());
                yield values.equals(DataType.STRING) || values.equals(DataType.BINARY)
                        ? DataType.dictionary(values)
                        : values;
            }
            case Refined.Extension(String name, ByteString metadata, DataType storage) -> {
                DataType stored = declared(storage);
                yield new Refined.Extension(
                        name, metadata, stored instanceof Refined.Extension inner ? inner.base() : stored);
            }
            case Refined.FixedList list ->
                DataType.fixedList(declared(list.base().element()), list.size());
            case Refined.FixedBinary(int width) when width > 0 -> type;
            case Refined.SizedDecimal _ -> type;
            case Refined.Named named
            when named == Refined.Named.FLOAT16 || named.base().equals(DataType.INTERVAL) -> type;
            case Refined refined -> declared(refined.base());
            case DataType.Nested nested ->
                nested.withChildren(
                        nested.children().stream().map(EmbeddedSchema::declared).toList());
            case DataType.Timestamp(TimeUnit unit, String zone)
            when unit == TimeUnit.SECOND -> new DataType.Timestamp(TimeUnit.MILLISECOND, zone);
            case DataType.TimeOfDay(TimeUnit unit) when unit == TimeUnit.SECOND -> DataType.time(TimeUnit.MILLISECOND);
            default -> type;
        };
    }

    /// The types of those columns that have one of ours. Text that does not start as a schema does gives
    /// none.
    public static Map<String, DataType> decode(String text) {
        Map<String, DataType> types = new HashMap<>();
        forEachField(text, field -> readable(field).ifPresent(read -> types.put(read.name(), read.type())));
        return types;
    }

    /// The keys and values that the schema gives a column.
    public static SequencedMap<String, String> metadataOf(String column, String text) {
        SequencedMap<String, String> pairs = new LinkedHashMap<>();
        forEachField(text, field -> {
            for (int i = 0; column.equals(field.name()) && i < field.customMetadataLength(); i++) {
                pairs.put(
                        field.customMetadata(i).key(),
                        Objects.requireNonNullElse(field.customMetadata(i).value(), ""));
            }
        });
        return pairs;
    }

    private static void forEachField(String text, Consumer<Field> reader) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getMimeDecoder().decode(text));
        org.apache.arrow.flatbuf.Schema schema;
        try {
            schema = Framing.readSchemaMessage(length -> {
                byte[] taken = new byte[Math.min(length, bytes.remaining())];
                bytes.get(taken);
                return taken;
            });
        } catch (Unreadable _) {
            return;
        }
        for (int i = 0; i < schema.fieldsLength(); i++) {
            reader.accept(schema.fields(i));
        }
    }

    private static Optional<ArrowField> readable(Field field) {
        try {
            return Optional.of(SchemaReader.read(field));
        } catch (Unreadable _) {
            return Optional.empty();
        }
    }
}
