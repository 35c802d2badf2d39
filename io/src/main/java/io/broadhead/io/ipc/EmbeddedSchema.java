package io.broadhead.io.ipc;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.Unreadable;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
        return Base64.getEncoder().encodeToString(SchemaWriter.message(schema));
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
