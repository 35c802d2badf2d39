package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.format.Format;
import io.broadhead.io.json.JsonFormat;
import io.broadhead.io.json.JsonSettings;
import io.broadhead.io.json.JsonSource;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// How JSON is read or written.
///
/// ```java
/// LazyFrame.scanNdjson("events.ndjson", JsonOptions.defaults().withType("day", DataType.DATE));
/// ```
public final class JsonOptions extends FormatOptions {
    private static final JsonOptions DEFAULTS = new JsonOptions(JsonSettings.USUAL);

    /// What becomes of a field that [#withSchema] does not name, at any depth.
    public enum UnexpectedFields {
        /// It follows the schema's fields, with an inferred type.
        INFER,
        /// It is dropped.
        IGNORE,
        /// It is an error.
        ERROR
    }

    private final JsonSettings settings;

    private JsonOptions(JsonSettings settings) {
        this.settings = settings;
    }

    public static JsonOptions defaults() {
        return DEFAULTS;
    }

    @Override
    Format format() {
        return new JsonFormat(settings);
    }

    JsonSettings settings() {
        return settings;
    }

    private JsonOptions with(Consumer<JsonSettings.Draft> change) {
        return new JsonOptions(settings.with(change));
    }

    /// The first columns and their types. One that no row has is null.
    public JsonOptions withSchema(Schema schema) {
        schema.names().forEach(name -> JsonSource.checkType(name, schema.dtype(name)));
        return with(draft -> draft.schema = schema);
    }

    /// One column's type. The column keeps its place, and comes last if the sample lacks it.
    public JsonOptions withType(String column, DataType type) {
        JsonSource.checkType(column, type);
        return with(draft -> draft.types.put(column, type));
    }

    /// What becomes of fields that a schema does not name. By default, and always without a schema, they are inferred.
    public JsonOptions withUnexpectedFields(UnexpectedFields behavior) {
        return with(draft -> draft.unexpected = JsonSettings.Unexpected.valueOf(behavior.name()));
    }

    /// How many rows the first guess at the schema comes from. By default it is 2,000, or as many as fill 1 MiB.
    public JsonOptions withSampleRows(long rows) {
        return with(draft -> draft.sampleRows = atLeast(1, rows, "withSampleRows"));
    }

    /// The encoding to read, in place of UTF-8. A byte-order mark overrides it.
    public JsonOptions withCharset(Charset charset) {
        return with(draft -> draft.charset = requireNonNull(charset, "charset"));
    }

    /// How many bytes a thread reads at a time. It changes no result.
    public JsonOptions withChunkBytes(int bytes) {
        return with(draft -> draft.chunkBytes = chunkBytes(bytes));
    }

    /// Whether rows are written as one array or as NDJSON. By default only a file whose name ends with `.json` gets an
    /// array. Reading recognizes both.
    public JsonOptions withArray(boolean array) {
        return with(draft -> draft.array = array);
    }

    /// Whether NaN and the infinities are written as `null`, as strict JSON needs, and not as `NaN` and `Infinity`.
    public JsonOptions withNonFiniteAsNull(boolean asNull) {
        return with(draft -> draft.nonFiniteAsNull = asNull);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonOptions that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return Quoting.escapeControls(settings.toString().replaceFirst("JsonSettings", "JsonOptions"));
    }
}
