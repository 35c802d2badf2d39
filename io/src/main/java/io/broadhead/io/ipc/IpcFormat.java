package io.broadhead.io.ipc;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.Format;
import io.broadhead.io.format.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;

/// Arrow IPC with its options. Reading goes by a file's first bytes.
///
/// @param stream whether the stream layout is written, as it also is to a name that ends with `.arrows`
/// @param batchRows the most rows in a record batch that is written
/// @param mapped whether a large local file's uncompressed buffers are mapped rather than read
public record IpcFormat(boolean stream, BufferCodec codec, int batchRows, boolean mapped) implements Format {
    public static final IpcFormat FILE = new IpcFormat(false, BufferCodec.NONE, 1 << 16, true);
    public static final IpcFormat STREAM = FILE.asStream(true);

    private static final String STREAM_ENDING = ".arrows";

    public IpcFormat asStream(boolean streamed) {
        return new IpcFormat(streamed, codec, batchRows, mapped);
    }

    @Override
    public String name() {
        return "Arrow IPC";
    }

    @Override
    public String ending() {
        return stream ? STREAM_ENDING : ".arrow";
    }

    @Override
    public Source scan(Path file) {
        return IpcSource.of(file, mapped);
    }

    @Override
    public TableWriter newWriter(Schema schema, Path file, OutputStream out, Context context) throws IOException {
        boolean streamed = stream || file.toString().toLowerCase(Locale.ROOT).endsWith(STREAM_ENDING);
        return new IpcWriter(schema, asStream(streamed), out, context);
    }
}
