package io.broadhead.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// How JSON is read and written.
///
/// @param schema the fields that are expected, if they were given
/// @param types those given to single fields, which keep their places
/// @param sampleRows the rows of the first guess, or 0 for the usual sample
/// @param chunkBytes the bytes that a thread takes at a time, or 0 to go by the number of columns
/// @param array whether rows are written as one array, or null to go by the file's name
public record JsonSettings(
        @Nullable Schema schema,
        Map<String, DataType> types,
        Unexpected unexpected,
        long sampleRows,
        int chunkBytes,
        Charset charset,
        @Nullable Boolean array,
        boolean nonFiniteAsNull) {
    public static final JsonSettings USUAL =
            new JsonSettings(null, Map.of(), Unexpected.INFER, 0, 0, UTF_8, null, false);

    /// What becomes of a field that the schema does not name.
    public enum Unexpected {
        INFER,
        IGNORE,
        ERROR
    }

    /// A copy of the settings that can be changed.
    public static final class Draft {
        public @Nullable Schema schema;
        public final Map<String, DataType> types = new LinkedHashMap<>();
        public Unexpected unexpected;
        public long sampleRows;
        public int chunkBytes;
        public Charset charset;
        public @Nullable Boolean array;
        public boolean nonFiniteAsNull;

        private Draft(JsonSettings from) {
            schema = from.schema;
            types.putAll(from.types);
            unexpected = from.unexpected;
            sampleRows = from.sampleRows;
            chunkBytes = from.chunkBytes;
            charset = from.charset;
            array = from.array;
            nonFiniteAsNull = from.nonFiniteAsNull;
        }
    }

    public JsonSettings with(Consumer<Draft> change) {
        Draft draft = new Draft(this);
        change.accept(draft);
        return new JsonSettings(
                draft.schema,
                Collections.unmodifiableMap(draft.types),
                draft.unexpected,
                draft.sampleRows,
                draft.chunkBytes,
                draft.charset,
                draft.array,
                draft.nonFiniteAsNull);
    }

    /// Without a schema every field is inferred.
    Unexpected strangers() {
        return schema == null ? Unexpected.INFER : unexpected;
    }

    /// The fields that have given types, those of the schema first.
    List<Shape> given() {
        Map<String, DataType> all = new LinkedHashMap<>();
        if (schema != null) {
            schema.names().forEach(name -> all.put(name, schema.dtype(name)));
        }
        all.putAll(types);
        return all.entrySet().stream()
                .map(field -> Shape.given(field.getKey(), field.getKey(), field.getValue()))
                .toList();
    }
}
