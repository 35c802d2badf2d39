package io.broadhead.io.parquet;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.Format;
import io.broadhead.io.format.TableWriter;
import io.broadhead.io.parquet.write.ParquetWriter;
import io.broadhead.io.parquet.write.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/// Parquet with its options.
public record ParquetFormat(ReadOptions reading, WriteOptions writing) implements Format {
    public static final ParquetFormat DEFAULTS = new ParquetFormat(ReadOptions.DEFAULTS);

    public ParquetFormat(ReadOptions reading) {
        this(reading, WriteOptions.DEFAULTS);
    }

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public String ending() {
        return ".parquet";
    }

    @Override
    public Source scan(Path file) {
        return ParquetSource.of(file, reading);
    }

    @Override
    public TableWriter newWriter(Schema schema, Path file, OutputStream out, Context context) throws IOException {
        return new ParquetWriter(schema, writing, out, context);
    }
}
