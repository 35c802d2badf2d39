package io.broadhead.io.ipc;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.jspecify.annotations.Nullable;

/// Finds the messages of a file: by its footer, or, if it holds a stream, by stepping from one to the next.
final class IpcIndex {
    private final InputFile file;
    private final @Nullable Footer footer;
    private final List<ArrowField> fields;
    private long position;

    IpcIndex(InputFile file) {
        this.file = file;
        this.footer = file.holds(0, Framing.FILE_MAGIC) ? readFooter(file) : null;
        this.fields = footer == null ? Framing.readSchema(this::take) : ArrowTypes.read(footer.schema());
    }

    private static Footer readFooter(InputFile file) {
        long magic = file.size() - Framing.FILE_MAGIC.length();
        if (magic < Framing.ALIGNMENT || !file.holds(magic, Framing.FILE_MAGIC)) {
            throw new Unreadable("it is truncated: it starts as an Arrow IPC file, and does not end as one");
        }
        int length = LittleEndian.getInt(file.read(magic - Integer.BYTES, Integer.BYTES), 0);
        return Footer.getRootAsFooter(ByteBuffer.wrap(file.read(magic - Integer.BYTES - length, length)));
    }

    Schema schema() {
        return ArrowField.schemaOf(fields);
    }

    /// Reads the dictionaries, and the metadata of the record batches. It may be called once.
    List<StoredBatch> batches(MemoryBudget memory) {
        MessageDecoder decoder = new MessageDecoder(fields, memory);
        List<StoredBatch> batches = new ArrayList<>();
        if (footer == null) {
            for (Message message = Framing.read(this::take); message != null; message = Framing.read(this::take)) {
                decoder.accept(message, skipBody(message)).ifPresent(batches::add);
            }
            return batches;
        }
        for (int i = 0; i < footer.dictionariesLength(); i++) {
            Message message = messageAt(footer.dictionaries(i), MessageHeader.DictionaryBatch);
            var _ = decoder.accept(message, skipBody(message));
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            Message message = messageAt(footer.recordBatches(i), MessageHeader.RecordBatch);
            decoder.accept(message, skipBody(message)).ifPresent(batches::add);
        }
        return batches;
    }

    private Message messageAt(org.apache.arrow.flatbuf.Block block, byte headerType) {
        file.checkRange(block.offset(), block.metaDataLength());
        position = block.offset();
        Message message = Framing.read(this::take);
        if (message == null
                || message.headerType() != headerType
                || message.bodyLength() != block.bodyLength()
                || position != block.offset() + block.metaDataLength()) {
            throw Unreadable.damaged("its footer disagrees with a message");
        }
        return message;
    }

    private StoredBatch.Body skipBody(Message message) {
        long start = position;
        file.checkRange(start, message.bodyLength());
        position += message.bodyLength();
        return (offset, target) -> file.read(start + offset, target);
    }

    private byte[] take(int length) {
        byte[] bytes = file.read(position, (int) Math.min(length, file.size() - position));
        position += bytes.length;
        return bytes;
    }
}
