package io.broadhead.io.ipc;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.Unreadable;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flatbuf.Field;

/// The Arrow schema that writers put in a Parquet footer, for the types that Parquet cannot express.
public final class EmbeddedSchema {
    public static final String KEY = "ARROW:schema";

    private EmbeddedSchema() {}

    /// Readers restore only dictionaries of strings, and pyarrow misses a time zone inside any other.
    public static String encode(Schema schema) {
        List<DataType> types = schema.dtypes().stream()
                .map(type ->
                        type instanceof DataType.Dictionary && type.decoded().equals(DataType.STRING)
                                ? DataType.dictionary(DataType.STRING)
                                : type.decoded())
                .toList();
        return Base64.getEncoder().encodeToString(SchemaWriter.message(Schema.of(schema.names(), types)));
    }

    /// The types of those columns that have one of ours. Text that does not start as a schema does gives
    /// none.
    public static Map<String, DataType> decode(String text) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getMimeDecoder().decode(text));
        Map<String, DataType> types = new HashMap<>();
        try {
            org.apache.arrow.flatbuf.Schema schema = Framing.readSchemaMessage(length -> {
                byte[] taken = new byte[Math.min(length, bytes.remaining())];
                bytes.get(taken);
                return taken;
            });
            for (int i = 0; i < schema.fieldsLength(); i++) {
                readable(schema.fields(i)).ifPresent(field -> types.put(field.name(), field.type()));
            }
        } catch (Unreadable _) {
            return Map.of();
        }
        return types;
    }

    private static Optional<ArrowField> readable(Field field) {
        try {
            return Optional.of(SchemaReader.read(field));
        } catch (Unreadable _) {
            return Optional.empty();
        }
    }
}
