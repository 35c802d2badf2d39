package io.broadhead.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.Format;
import io.broadhead.io.format.TableWriter;
import io.broadhead.io.text.Compression;
import io.broadhead.io.text.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/// JSON with its options.
public record JsonFormat(JsonSettings settings) implements Format {
    public static final JsonFormat DEFAULTS = new JsonFormat(JsonSettings.USUAL);

    @Override
    public String name() {
        return "JSON";
    }

    @Override
    public String ending() {
        return Boolean.TRUE.equals(settings.array()) ? ".json" : ".ndjson";
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Optional<Format> withTypes(Schema types) {
        types.names().forEach(name -> JsonSource.checkType(name, types.dtype(name)));
        return Optional.of(new JsonFormat(settings.with(
                draft -> types.names().forEach(name -> draft.types.put(name, types.dtype(name))))));
    }

    @Override
    public Source scan(Path file) {
        return JsonSource.of(file, settings);
    }

    @Override
    public TableWriter newWriter(Schema schema, Path file, OutputStream out, Context context) throws IOException {
        if (!settings.charset().equals(UTF_8)) {
            throw new InvalidQueryException("JSON is written in UTF-8, and withCharset is only for reading");
        }
        boolean array = Objects.requireNonNullElse(
                settings.array(), Compression.innerEnding(file).equals(".json"));
        JsonRows ends = new JsonRows(schema, array, settings.nonFiniteAsNull());
        RowWriter writer = new RowWriter(
                () -> new JsonRows(schema, array, settings.nonFiniteAsNull()), Compression.byName(file), out, context);
        writer.put(ends::start);
        return new TableWriter() {
            @Override
            public void append(Table rows) throws IOException {
                writer.append(rows);
            }

            @Override
            public void finish() throws IOException {
                writer.put(ends::end);
            }
        };
    }
}
