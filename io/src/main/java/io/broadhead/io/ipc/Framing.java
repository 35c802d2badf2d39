package io.broadhead.io.ipc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.jspecify.annotations.Nullable;

/// How messages follow one another: a marker, the length of the metadata, the metadata, and then a body.
public final class Framing {
    public static final String FILE_MAGIC = "ARROW1";
    static final int ALIGNMENT = 8;
    private static final int MARKER = -1;

    interface Input {
        /// The next bytes, which are fewer than `length` only at the end.
        byte[] take(int length);
    }

    private Framing() {}

    public static boolean startsStream(InputFile file) {
        return file.size() >= Integer.BYTES && LittleEndian.getInt(file.read(0, Integer.BYTES), 0) == MARKER;
    }

    /// The length of the metadata that eight bytes announce, or 0 if they are not the start of a message.
    static int metadataLength(byte[] prefix) {
        return LittleEndian.getInt(prefix, 0) == MARKER ? LittleEndian.getInt(prefix, Integer.BYTES) : 0;
    }

    /// Reads a stream's first message.
    static List<ArrowField> readSchema(Input in) {
        return SchemaReader.read(readSchemaMessage(in));
    }

    static org.apache.arrow.flatbuf.Schema readSchemaMessage(Input in) {
        byte[] marker = in.take(Integer.BYTES);
        if (marker.length == 0) {
            throw new Unreadable("it is empty");
        }
        if (new String(marker, US_ASCII).equals("FEA1")) {
            throw Unreadable.unsupported("version 1 of Feather");
        }
        if (marker.length < Integer.BYTES || LittleEndian.getInt(marker, 0) != MARKER) {
            throw new Unreadable("it is not Arrow IPC");
        }
        Message message = readMetadata(in);
        if (message == null || message.headerType() != MessageHeader.Schema) {
            throw Unreadable.damaged("it does not start with a schema");
        }
        return (org.apache.arrow.flatbuf.Schema) message.header(new org.apache.arrow.flatbuf.Schema());
    }

    /// Reads up to the next message's body, or gives null at the end-of-stream marker. The format lets a
    /// writer leave that marker out, but then a writer that died could not be told from one that finished.
    static @Nullable Message read(Input in) {
        Unreadable.check(readInt(in) == MARKER, "a message does not start with its marker");
        return readMetadata(in);
    }

    private static @Nullable Message readMetadata(Input in) {
        int length = readInt(in);
        if (length == 0) {
            return null;
        }
        Unreadable.check(length > 0, "a message has a negative length");
        Message message = Message.getRootAsMessage(ByteBuffer.wrap(whole(in.take(length), length)));
        if (message.version() < MetadataVersion.V4 || message.version() > MetadataVersion.V5) {
            throw Unreadable.unsupported("the metadata version V" + (message.version() + 1));
        }
        return message;
    }

    private static int readInt(Input in) {
        return LittleEndian.getInt(whole(in.take(Integer.BYTES), Integer.BYTES), 0);
    }

    static byte[] whole(byte[] taken, int wanted) {
        if (taken.length < wanted) {
            throw new Unreadable("it is truncated: it stops before its end-of-stream marker");
        }
        return taken;
    }

    /// Finishes a message, and gives all of it but the body.
    static byte[] frame(FlatBufferBuilder builder, byte headerType, int header, long bodyLength) {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, headerType, header, bodyLength, 0));
        return frame(builder.sizedByteArray());
    }

    static byte[] endOfStream() {
        return frame(new byte[0]);
    }

    private static byte[] frame(byte[] metadata) {
        int length = metadata.length + padding(metadata.length);
        return ByteBuffer.allocate(2 * Integer.BYTES + length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(MARKER)
                .putInt(length)
                .put(metadata)
                .array();
    }

    static int padding(int length) {
        return -length & (ALIGNMENT - 1);
    }
}
