package io.broadhead.io.ipc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/// Lays encoded columns out as the messages of a stream, and for a file puts the magic bytes and a footer around them.
final class MessageWriter {
    private static final byte[] ZEROS = new byte[Framing.ALIGNMENT];

    /// Where a message lies.
    private record Extent(long offset, int metadataLength, long bodyLength) {}

    private final Schema schema;
    private final IpcFormat format;
    private final OutputStream out;
    private final List<Extent> dictionaries = new ArrayList<>();
    private final List<Extent> batches = new ArrayList<>();
    private long position;

    /// Writes what comes before the first batch.
    MessageWriter(Schema schema, IpcFormat format, OutputStream out) throws IOException {
        this.schema = schema;
        this.format = format;
        this.out = out;
        if (!format.stream()) {
            write(Arrays.copyOf(Framing.FILE_MAGIC.getBytes(US_ASCII), Framing.ALIGNMENT));
        }
        write(SchemaWriter.message(schema));
    }

    void writeBatch(long rows, List<ColumnEncoder> columns) throws IOException {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        batches.add(writeMessage(builder, MessageHeader.RecordBatch, describe(builder, rows, columns), columns));
    }

    void writeDictionary(long id, int size, ColumnEncoder entries) throws IOException {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int header =
                DictionaryBatch.createDictionaryBatch(builder, id, describe(builder, size, List.of(entries)), false);
        dictionaries.add(writeMessage(builder, MessageHeader.DictionaryBatch, header, List.of(entries)));
    }

    void finish() throws IOException {
        write(Framing.endOfStream());
        if (!format.stream()) {
            writeFooter();
            write(Framing.FILE_MAGIC.getBytes(US_ASCII));
        }
    }

    // A flatbuffer is built from its end, so each vector is filled in reverse.
    private int describe(FlatBufferBuilder builder, long rows, List<ColumnEncoder> columns) {
        List<ArrayEncoder> arrays =
                columns.stream().flatMap(column -> column.arrays().stream()).toList();
        RecordBatch.startNodesVector(builder, arrays.size());
        arrays.reversed().forEach(array -> FieldNode.createFieldNode(builder, array.rows(), array.nulls()));
        int nodes = builder.endVector();

        List<ByteSink> buffers = buffersOf(columns);
        RecordBatch.startBuffersVector(builder, buffers.size());
        long offset = bodyLength(buffers);
        for (ByteSink buffer : buffers.reversed()) {
            offset -= bodyLength(List.of(buffer));
            Buffer.createBuffer(builder, offset, buffer.size());
        }
        int ranges = builder.endVector();

        long[] textBuffers =
                arrays.stream().filter(ArrayEncoder::hasViews).mapToLong(_ -> 1).toArray();
        int counts = textBuffers.length == 0 ? 0 : RecordBatch.createVariadicBufferCountsVector(builder, textBuffers);
        return RecordBatch.createRecordBatch(
                builder, rows, nodes, ranges, format.codec().declare(builder), counts);
    }

    private static List<ByteSink> buffersOf(List<ColumnEncoder> columns) {
        return columns.stream().flatMap(column -> column.buffers().stream()).toList();
    }

    private static long bodyLength(List<ByteSink> buffers) {
        return buffers.stream()
                .mapToLong(buffer -> (long) buffer.size() + Framing.padding(buffer.size()))
                .sum();
    }

    private Extent writeMessage(FlatBufferBuilder builder, byte type, int header, List<ColumnEncoder> columns)
            throws IOException {
        List<ByteSink> buffers = buffersOf(columns);
        long bodyLength = bodyLength(buffers);
        byte[] metadata = Framing.frame(builder, type, header, bodyLength);
        Extent extent = new Extent(position, metadata.length, bodyLength);
        write(metadata);
        for (ByteSink buffer : buffers) {
            buffer.writeTo(out);
            out.write(ZEROS, 0, Framing.padding(buffer.size()));
        }
        position += bodyLength;
        return extent;
    }

    private void writeFooter() throws IOException {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int fields = SchemaWriter.write(builder, schema);
        Footer.startDictionariesVector(builder, dictionaries.size());
        int dictionaryBlocks = endBlocks(builder, dictionaries);
        Footer.startRecordBatchesVector(builder, batches.size());
        int batchBlocks = endBlocks(builder, batches);
        builder.finish(Footer.createFooter(builder, MetadataVersion.V5, fields, dictionaryBlocks, batchBlocks, 0));
        byte[] footer = builder.sizedByteArray();
        byte[] length = new byte[Integer.BYTES];
        LittleEndian.setInt(length, 0, footer.length);
        write(footer);
        write(length);
    }

    private static int endBlocks(FlatBufferBuilder builder, List<Extent> extents) {
        for (Extent extent : extents.reversed()) {
            org.apache.arrow.flatbuf.Block.createBlock(
                    builder, extent.offset, extent.metadataLength, extent.bodyLength);
        }
        return builder.endVector();
    }

    private void write(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }
}
