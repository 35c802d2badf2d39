package io.broadhead.io.ipc;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.Format;
import io.broadhead.io.format.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Arrow IPC with its options. Reading goes by a file's first bytes.
///
/// @param stream whether the stream layout is written rather than the file layout
public record IpcFormat(boolean stream) implements Format {
    public static final IpcFormat FILE = new IpcFormat(false);
    public static final IpcFormat STREAM = new IpcFormat(true);

    @Override
    public String name() {
        return "Arrow IPC";
    }

    @Override
    public String ending() {
        return stream ? ".arrows" : ".arrow";
    }

    @Override
    public Source scan(Path file) {
        return IpcSource.of(file);
    }

    @Override
    public TableWriter newWriter(Schema schema, Path file, OutputStream out, Context context) {
        List<Table> pieces = new ArrayList<>();
        return new TableWriter() {
            @Override
            public void append(Table rows) {
                pieces.add(rows);
            }

            @Override
            public void finish() throws IOException {
                if (stream) {
                    IpcWriter.writeStream(Table.concat(schema, pieces), out);
                } else {
                    IpcWriter.writeFile(Table.concat(schema, pieces), out);
                }
            }
        };
    }
}
