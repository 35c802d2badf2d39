package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.DataFiles;
import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.arrow.flatbuf.Message;

/// Tables as Arrow IPC streams. Neither method closes its stream, so one pipe can carry many tables.
public final class IpcStreams {
    private static final int COPY_BYTES = 64 << 10;

    private IpcStreams() {}

    /// Reads up to the end-of-stream marker, and not a byte further.
    public static Table read(InputStream in) {
        return Unreadable.guard("the Arrow IPC stream", () -> {
            try (MemoryBudget memory = MemoryBudget.byDefault()) {
                return read(in, memory);
            }
        });
    }

    /// Writes an uncompressed stream, and flushes it.
    public static void write(Table table, OutputStream out) {
        DataFiles.write(table, out, IpcFormat.STREAM);
    }

    private static Table read(InputStream in, MemoryBudget memory) {
        Framing.Input input = length -> take(in, length);
        List<ArrowField> fields = Framing.readSchema(input);
        TableBuilder table = new TableBuilder(ArrowField.schemaOf(fields), memory, 0);
        MessageDecoder decoder = new MessageDecoder(fields, fields, memory);
        for (Message message = Framing.read(input); message != null; message = Framing.read(input)) {
            try (Block block = readBody(in, message.bodyLength(), memory)) {
                decoder.accept(message, StoredBatch.Body.of(block.segment().asSlice(0, message.bodyLength())))
                        .ifPresent(batch -> append(batch, table, memory));
            }
        }
        return table.finish();
    }

    private static void append(StoredBatch batch, TableBuilder table, MemoryBudget memory) {
        List<ArrayReader> arrays = batch.arrays().stream()
                .map(array -> new ArrayReader(array, memory))
                .toList();
        for (long start = 0; start < batch.rows(); start += Batch.MAX_ROWS) {
            int first = (int) start;
            int count = Math.min(Batch.MAX_ROWS, batch.rows() - first);
            table.append(column -> arrays.get(column).load(first, null, count), count);
        }
        arrays.forEach(ArrayReader::close);
    }

    /// The length is only the stream's word, so the buffer grows as the bytes arrive.
    private static Block readBody(InputStream in, long length, MemoryBudget memory) {
        Unreadable.check(length >= 0, "a message has a negative length");
        Block block = memory.allocate(Math.min(length, 64L * COPY_BYTES));
        for (long done = 0; done < length; done += COPY_BYTES) {
            int wanted = (int) Math.min(COPY_BYTES, length - done);
            byte[] bytes = Framing.whole(take(in, wanted), wanted);
            if (done + wanted > block.segment().byteSize()) {
                block = block.resize(Math.min(length, 4 * done), done);
            }
            MemorySegment.copy(bytes, 0, block.segment(), JAVA_BYTE, done, wanted);
        }
        return block;
    }

    private static byte[] take(InputStream in, int length) {
        try {
            return in.readNBytes(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
