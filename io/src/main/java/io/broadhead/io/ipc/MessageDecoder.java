package io.broadhead.io.ipc;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/// Follows the messages after a schema. It keeps the dictionaries, and gives each record batch those then in
/// force.
final class MessageDecoder {
    private final List<ArrowField> fields;
    private final MemoryBudget memory;
    private final Map<Long, ArrowField> entryFields = new HashMap<>();
    private final Map<Long, Entries> dictionaries = new HashMap<>();

    MessageDecoder(List<ArrowField> fields, MemoryBudget memory) {
        this.fields = fields;
        this.memory = memory;
        for (ArrowField field : fields) {
            if (field.indices() instanceof ArrowField.Indices(long id, var _)) {
                ArrowField first = entryFields.computeIfAbsent(id, _ -> field.entries());
                Unreadable.check(first.type().equals(field.type().decoded()), "a dictionary has two types");
                dictionaries.put(id, Entries.none(first.type()));
            }
        }
    }

    Optional<StoredBatch> accept(Message message, StoredBatch.Body body) {
        return switch (message.headerType()) {
            case MessageHeader.RecordBatch ->
                Optional.of(
                        describe((RecordBatch) message.header(new RecordBatch()), fields, body, message.bodyLength()));
            case MessageHeader.DictionaryBatch -> {
                define((DictionaryBatch) message.header(new DictionaryBatch()), body, message.bodyLength());
                yield Optional.empty();
            }
            default -> throw Unreadable.damaged("a message is neither a record batch nor a dictionary");
        };
    }

    private void define(DictionaryBatch batch, StoredBatch.Body body, long bodyLength) {
        ArrowField field = entryFields.get(batch.id());
        if (field == null) {
            throw Unreadable.damaged("a dictionary belongs to no column");
        }
        Entries earlier = batch.isDelta() ? requireNonNull(dictionaries.get(batch.id())) : Entries.none(field.type());
        StoredBatch.Array array = describe(batch.data(), List.of(field), body, bodyLength)
                .arrays()
                .getFirst();
        dictionaries.put(batch.id(), earlier.plus(array, memory));
    }

    private StoredBatch describe(RecordBatch batch, List<ArrowField> columns, StoredBatch.Body body, long bodyLength) {
        Unreadable.check(batch.length() >= 0, "a record batch has a negative length");
        if (batch.length() > Integer.MAX_VALUE) {
            throw Unreadable.unsupported("a record batch of " + batch.length() + " rows");
        }
        Unreadable.check(batch.nodesLength() == columns.size(), "a record batch has other columns than the schema");
        int rows = (int) batch.length();
        Byte codec = batch.compression() == null ? null : batch.compression().codec();
        List<StoredBatch.Array> arrays = new ArrayList<>();
        int nextBuffer = 0;
        int nextViews = 0;
        for (ArrowField field : columns) {
            FieldNode node = batch.nodes(arrays.size());
            Unreadable.check(node.length() == rows, "a column's length differs from its batch's");
            long count = switch (field.inBatch()) {
                case ArrowField.Fixed _ -> 2;
                case ArrowField.Offsets _ -> 3;
                case ArrowField.Views _ -> 2 + batch.variadicBufferCounts(nextViews++);
            };
            Unreadable.check(count >= 2 && count <= batch.buffersLength() - nextBuffer, "a column lacks a buffer");
            List<StoredBatch.Buffer> buffers = new ArrayList<>();
            while (buffers.size() < count) {
                buffers.add(within(batch.buffers(nextBuffer++), bodyLength));
            }
            Entries dictionary = field.indices() == null
                    ? null
                    : dictionaries.get(field.indices().dictionary());
            arrays.add(new StoredBatch.Array(field, rows, node.nullCount(), buffers, body, codec, dictionary));
        }
        Unreadable.check(nextBuffer == batch.buffersLength(), "a record batch has buffers to spare");
        return new StoredBatch(rows, arrays);
    }

    private static StoredBatch.Buffer within(org.apache.arrow.flatbuf.Buffer buffer, long bodyLength) {
        Unreadable.check(
                buffer.offset() >= 0 && buffer.length() >= 0 && buffer.length() <= bodyLength - buffer.offset(),
                "a buffer lies outside its message");
        return new StoredBatch.Buffer(buffer.offset(), buffer.length());
    }
}
