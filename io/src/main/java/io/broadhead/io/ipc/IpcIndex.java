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
        this.fields = footer == null ? Framing.readSchema(this::take) : SchemaReader.read(footer.schema());
    }

    private static long footerStart(InputFile file) {
        long magic = file.size() - Framing.FILE_MAGIC.length();
        if (magic < Framing.ALIGNMENT || !file.holds(magic, Framing.FILE_MAGIC)) {
            throw new Unreadable("it is truncated: it starts as an Arrow IPC file, and does not end as one");
        }
        return magic - Integer.BYTES - LittleEndian.getInt(file.read(magic - Integer.BYTES, Integer.BYTES), 0);
    }

    private static Footer readFooter(InputFile file) {
        long start = footerStart(file);
        long end = file.size() - Framing.FILE_MAGIC.length() - Integer.BYTES;
        return Footer.getRootAsFooter(ByteBuffer.wrap(file.read(start, (int) (end - start))));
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
            Unreadable.check(position == file.size(), "it goes on after its end-of-stream marker");
            return batches;
        }
        long end = 0;
        for (int i = 0; i < footer.dictionariesLength(); i++) {
            Message message = messageAt(footer.dictionaries(i), MessageHeader.DictionaryBatch);
            var _ = decoder.accept(message, skipBody(message));
            end = Math.max(end, position);
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            Message message = messageAt(footer.recordBatches(i), MessageHeader.RecordBatch);
            decoder.accept(message, skipBody(message)).ifPresent(batches::add);
            end = Math.max(end, position);
        }
        Unreadable.check(!startsMessage(end > 0 ? end : schemaEnd()), "its footer leaves out a message");
        return batches;
    }

    private boolean startsMessage(long offset) {
        position = offset;
        return offset + Long.BYTES <= footerStart(file) && Framing.metadataLength(take(Long.BYTES)) > 0;
    }

    /// Where the copy of the schema that follows the magic bytes ends.
    private long schemaEnd() {
        position = Framing.ALIGNMENT;
        int length = Framing.metadataLength(take(Long.BYTES));
        return position + length;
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
