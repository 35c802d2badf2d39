package io.broadhead.io.csv;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.Format;
import io.broadhead.io.format.TableWriter;
import io.broadhead.io.text.Compression;
import io.broadhead.io.text.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/// CSV with its options.
public record CsvFormat(CsvSettings settings) implements Format {
    public static final CsvFormat DEFAULTS = new CsvFormat(CsvSettings.NONE);

    @Override
    public String name() {
        return "CSV";
    }

    @Override
    public String ending() {
        return ".csv";
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Optional<Format> withTypes(Schema types) {
        Map<String, DataType> given = new LinkedHashMap<>(settings.get(CsvSetting.TYPES));
        types.dtypes().forEach(CsvSource::checkType);
        types.names().forEach(name -> given.put(name, types.dtype(name)));
        return Optional.of(new CsvFormat(settings.with(CsvSetting.TYPES, given)));
    }

    @Override
    public Source scan(Path file) {
        return CsvSource.of(file, settings);
    }

    @Override
    public TableWriter newWriter(Schema schema, Path file, OutputStream out, Context context) throws IOException {
        CsvSettings named = settings.forFile(file);
        RowWriter writer = new RowWriter(() -> new CsvWriter(schema, named), Compression.byName(file), out, context);
        writer.put(new CsvWriter(schema, named)::writeHeader);
        return new TableWriter() {
            @Override
            public void append(Table rows) throws IOException {
                writer.append(rows);
            }

            @Override
            public void finish() {}
        };
    }
}
