package io.broadhead.io.ipc;

import io.broadhead.io.bytes.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/// Pairs the nodes and buffers of one record batch with the fields of its schema, each field before its
/// children.
final class BatchMetadata {
    private static final String OTHER_COLUMNS = "a record batch has other columns than the schema";

    private final RecordBatch batch;
    private final StoredBatch.Body body;

    private final Map<Long, Entries> dictionaries;
    private int nextNode;
    private int nextBuffer;
    private int nextViews;

    BatchMetadata(RecordBatch batch, StoredBatch.Body body, Map<Long, Entries> dictionaries) {
        this.batch = batch;
        this.body = body;

        this.dictionaries = dictionaries;
    }

    /// It may be called once.
    StoredBatch describe(List<ArrowField> columns) {
        int rows = rows(batch.length());
        List<StoredBatch.Array> arrays = arrays(columns);
        Unreadable.check(nextNode == batch.nodesLength(), OTHER_COLUMNS);
        Unreadable.check(
                arrays.stream().allMatch(array -> array.rows() == rows), "a column's length differs from its batch's");
        Unreadable.check(nextBuffer == batch.buffersLength(), "a record batch has buffers to spare");
        return new StoredBatch(rows, arrays);
    }

    private static int rows(long length) {
        Unreadable.check(length >= 0, "a record batch has a negative length");
        if (length > Integer.MAX_VALUE) {
            throw Unreadable.unsupported("a record batch of " + length + " rows");
        }
        return (int) length;
    }

    private List<StoredBatch.Array> arrays(List<ArrowField> fields) {
        return fields.stream().map(this::array).toList();
    }

    private StoredBatch.Array array(ArrowField field) {
        Unreadable.check(nextNode < batch.nodesLength(), OTHER_COLUMNS);
        FieldNode node = batch.nodes(nextNode++);
        int rows = rows(node.length());
        List<StoredBatch.Buffer> buffers = buffers(field);
        List<StoredBatch.Array> children = arrays(field.children());
        BufferCodec codec = BufferCodec.of(batch.compression());
        Entries dictionary = field.dictionary() == null
                ? null
                : dictionaries.get(field.dictionary().id());
        return new StoredBatch.Array(field, rows, node.nullCount(), buffers, body, codec, dictionary, children);
    }

    private List<StoredBatch.Buffer> buffers(ArrowField field) {
        long text = field.storage() instanceof Storage.Views ? batch.variadicBufferCounts(nextViews++) : 0;
        long count = field.storage().leastBytes(0).size() + text;
        Unreadable.check(
                text >= 0 && count >= 0 && count <= batch.buffersLength() - nextBuffer, "a column lacks a buffer");
        List<StoredBatch.Buffer> buffers = new ArrayList<>();
        while (buffers.size() < count) {
            org.apache.arrow.flatbuf.Buffer buffer = batch.buffers(nextBuffer++);
            Unreadable.check(
                    buffer.offset() >= 0 && buffer.length() >= 0 && buffer.length() <= body.length() - buffer.offset(),
                    "a buffer lies outside its message");
            buffers.add(new StoredBatch.Buffer(buffer.offset(), buffer.length()));
        }
        return buffers;
    }
}
