package io.broadhead;

import io.broadhead.io.ipc.BufferCodec;
import io.broadhead.io.ipc.IpcFormat;
import org.jspecify.annotations.Nullable;

/// How Arrow IPC is written and read. A file's own bytes show its layout and its compression to the reader.
///
/// ```java
/// trips.write("trips.arrow", IpcOptions.defaults().withCompression(IpcOptions.Compression.ZSTD));
/// ```
public final class IpcOptions extends FormatOptions {
    private static final IpcOptions DEFAULTS = new IpcOptions(IpcFormat.FILE);

    /// What compresses the buffers of record batches.
    public enum Compression {
        NONE,
        LZ4,
        ZSTD
    }

    private final IpcFormat format;

    private IpcOptions(IpcFormat format) {
        this.format = format;
    }

    /// The file layout with no compression, in record batches of 65,536 rows.
    public static IpcOptions defaults() {
        return DEFAULTS;
    }

    public IpcOptions withCompression(Compression compression) {
        return new IpcOptions(new IpcFormat(
                format.stream(), BufferCodec.valueOf(compression.name()), format.batchRows(), format.mapped()));
    }

    /// With true, the stream layout is written, as it always is to a name that ends with `.arrows`.
    public IpcOptions withStream(boolean stream) {
        return new IpcOptions(format.asStream(stream));
    }

    /// The most rows in a record batch. It has fewer where strings or lists are long.
    public IpcOptions withBatchRows(int rows) {
        return new IpcOptions(new IpcFormat(
                format.stream(), format.codec(), (int) atLeast(1, rows, "withBatchRows"), format.mapped()));
    }

    /// With false, a file is never mapped, which suits one that another program may cut short.
    public IpcOptions withMemoryMap(boolean mapped) {
        return new IpcOptions(new IpcFormat(format.stream(), format.codec(), format.batchRows(), mapped));
    }

    @Override
    IpcFormat format() {
        return format;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IpcOptions that && format.equals(that.format);
    }

    @Override
    public int hashCode() {
        return format.hashCode();
    }

    @Override
    public String toString() {
        return "IpcOptions[compression=%s, stream=%b, batchRows=%s, memoryMap=%b]"
                .formatted(format.codec(), format.stream(), format.batchRows(), format.mapped());
    }
}
