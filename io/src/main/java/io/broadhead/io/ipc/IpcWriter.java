package io.broadhead.io.ipc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.rows.Slices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/// Writes a table as uncompressed Arrow IPC. Each dictionary type in it gets one dictionary, since the file
/// format cannot replace one.
public final class IpcWriter {
    private static final int BATCH_ROWS = 1 << 16;
    private static final byte[] ZEROS = new byte[Framing.ALIGNMENT];

    /// Where a message lies.
    private record Extent(long offset, int metadataLength, long bodyLength) {}

    private final OutputStream out;
    private final List<Extent> dictionaries = new ArrayList<>();
    private final List<Extent> batches = new ArrayList<>();
    private long position;

    private IpcWriter(OutputStream out) {
        this.out = out;
    }

    public static void writeStream(Table table, OutputStream out) throws IOException {
        new IpcWriter(out).writeMessages(table);
    }

    public static void writeFile(Table table, OutputStream out) throws IOException {
        IpcWriter writer = new IpcWriter(out);
        byte[] magic = Framing.FILE_MAGIC.getBytes(US_ASCII);
        writer.write(Arrays.copyOf(magic, Framing.ALIGNMENT));
        writer.writeMessages(table);
        writer.writeFooter(table.schema());
        writer.write(magic);
    }

    private void writeMessages(Table table) throws IOException {
        write(SchemaWriter.message(table.schema()));
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            List<Coding> codings = IntStream.range(0, table.columns().size())
                    .mapToObj(i -> Coding.of(
                            table.schema().names().get(i), table.columns().get(i), memory))
                    .toList();
            List<Coding> fields = codings.stream().flatMap(Coding::flattened).toList();
            for (Coding.Dictionary dictionary : fields.stream()
                    .map(Coding::dictionary)
                    .flatMap(Optional::stream)
                    .toList()) {
                writeDictionary(dictionary, memory);
            }
            boolean shortRuns = fields.stream()
                    .anyMatch(field -> field.storage() instanceof Storage.Runs runs
                            && runs.type().ends().bits() == 16);
            for (Table part : Slices.of(table, shortRuns ? Short.MAX_VALUE : BATCH_ROWS)) {
                writeBatch(part, codings);
            }
        }
        write(Framing.endOfStream());
    }

    private void writeBatch(Table part, List<Coding> codings) throws IOException {
        List<ArrayEncoder> arrays = new ArrayList<>();
        for (int i = 0; i < codings.size(); i++) {
            ArrayEncoder array = new ArrayEncoder(codings.get(i));
            part.columns().get(i).forEachBatch(array::append);
            array.flattened().forEach(arrays::add);
        }
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int header = describe(builder, part.rows(), arrays);
        batches.add(writeMessage(builder, MessageHeader.RecordBatch, header, arrays));
    }

    private void writeDictionary(Coding.Dictionary dictionary, MemoryBudget memory) throws IOException {
        Codebook codebook = dictionary.entries();
        ArrayEncoder entries = new ArrayEncoder(new Coding("", dictionary.type(), memory));
        entries.append(codebook.values(), codebook.size());
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int data = describe(builder, codebook.size(), List.of(entries));
        int header = DictionaryBatch.createDictionaryBatch(builder, dictionaries.size(), data, false);
        dictionaries.add(writeMessage(builder, MessageHeader.DictionaryBatch, header, List.of(entries)));
    }

    // A flatbuffer is built from its end, so each vector is filled in reverse.
    private static int describe(FlatBufferBuilder builder, long rows, List<ArrayEncoder> arrays) {
        RecordBatch.startNodesVector(builder, arrays.size());
        arrays.reversed().forEach(array -> FieldNode.createFieldNode(builder, array.rows(), array.nulls()));
        int nodes = builder.endVector();
        List<ByteSink> buffers = buffersOf(arrays);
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
        return RecordBatch.createRecordBatch(builder, rows, nodes, ranges, 0, counts);
    }

    private static List<ByteSink> buffersOf(List<ArrayEncoder> arrays) {
        return arrays.stream().flatMap(array -> array.buffers().stream()).toList();
    }

    private static long bodyLength(List<ByteSink> buffers) {
        return buffers.stream()
                .mapToLong(buffer -> (long) buffer.size() + Framing.padding(buffer.size()))
                .sum();
    }

    private Extent writeMessage(FlatBufferBuilder builder, byte type, int header, List<ArrayEncoder> arrays)
            throws IOException {
        List<ByteSink> buffers = buffersOf(arrays);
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

    private void writeFooter(Schema schema) throws IOException {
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
