package io.broadhead.io.ipc;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/// Finds the messages of a file: by its footer, or, if it holds a stream, by stepping from one to the next.
final class IpcIndex {
    private static final String DISAGREES = "its footer disagrees with a message";

    private final InputFile file;
    private final @Nullable Footer footer;
    private final List<ArrowField> fields;
    private long position;
    private @Nullable MemorySegment mapping;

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

    /// The rows of the first record batch that has any, scaled up by bytes. It may be called instead of [#batches].
    long estimatedRows() {
        if (footer == null) {
            for (long start = position; Framing.read(this::take) instanceof Message message; start = position) {
                var _ = skipBody(message);
                if (rowsOf(message) > 0) {
                    return scaled(rowsOf(message), file.size() - start - Long.BYTES, position - start);
                }
            }
            return 0;
        }
        long bytes = 0;
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            bytes += bytesOf(footer.recordBatches(i));
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            long rows = rowsOf(messageAt(footer.recordBatches(i), MessageHeader.RecordBatch));
            if (rows > 0) {
                return scaled(rows, bytes, bytesOf(footer.recordBatches(i)));
            }
        }
        return 0;
    }

    private static long rowsOf(Message message) {
        return message.headerType() == MessageHeader.RecordBatch
                ? ((RecordBatch) message.header(new RecordBatch())).length()
                : 0;
    }

    private static long bytesOf(org.apache.arrow.flatbuf.Block block) {
        return block.metaDataLength() + block.bodyLength();
    }

    private static long scaled(long rows, long allBytes, long bytes) {
        return Math.max(0, Math.round((double) rows * (double) allBytes / (double) bytes));
    }

    /// Reads the metadata of the record batches, and the dictionaries of some columns. It may be called once.
    ///
    /// @param mapped all of the file, if it is mapped
    List<StoredBatch> batches(int[] columns, @Nullable MemorySegment mapped, MemoryBudget memory) {
        mapping = mapped;
        MessageDecoder decoder = new MessageDecoder(
                fields, Arrays.stream(columns).mapToObj(fields::get).toList(), memory);
        List<StoredBatch> batches = new ArrayList<>();
        if (footer == null) {
            for (Message message = Framing.read(this::take); message != null; message = Framing.read(this::take)) {
                decoder.accept(message, skipBody(message)).ifPresent(batches::add);
            }
            Unreadable.check(position == file.size(), "it goes on after its end-of-stream marker");
            return batches;
        }
        Set<Long> listed = new HashSet<>();
        List<Long> ends = new ArrayList<>(List.of(schemaEnd()));
        for (int i = 0; i < footer.dictionariesLength(); i++) {
            Message message = messageAt(footer.dictionaries(i), MessageHeader.DictionaryBatch);
            var _ = decoder.accept(message, skipBody(message));
            listed.add(footer.dictionaries(i).offset());
            ends.add(position);
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            Message message = messageAt(footer.recordBatches(i), MessageHeader.RecordBatch);
            decoder.accept(message, skipBody(message)).ifPresent(batches::add);
            listed.add(footer.recordBatches(i).offset());
            ends.add(position);
        }
        Unreadable.check(
                ends.stream().noneMatch(end -> !listed.contains(end) && startsMessage(end)),
                "its footer leaves out a message");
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
        ByteBuffer metadata = ByteBuffer.wrap(file.read(block.offset(), block.metaDataLength()));
        Message message = Framing.read(length -> {
            Unreadable.check(length <= metadata.remaining(), DISAGREES);
            byte[] bytes = new byte[length];
            metadata.get(bytes);
            return bytes;
        });
        position = block.offset() + metadata.position();
        if (message == null
                || message.headerType() != headerType
                || message.bodyLength() != block.bodyLength()
                || position != block.offset() + block.metaDataLength()) {
            throw Unreadable.damaged(DISAGREES);
        }
        return message;
    }

    private StoredBatch.Body skipBody(Message message) {
        long start = position;
        file.checkRange(start, message.bodyLength());
        position += message.bodyLength();
        return new StoredBatch.Body(
                message.bodyLength(),
                (offset, target) -> file.read(start + offset, target),
                mapping == null ? null : mapping.asSlice(start, message.bodyLength()));
    }

    private byte[] take(int length) {
        byte[] bytes = file.read(position, (int) Math.min(length, file.size() - position));
        position += bytes.length;
        return bytes;
    }
}
