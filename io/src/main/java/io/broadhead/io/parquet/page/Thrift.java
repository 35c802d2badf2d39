package io.broadhead.io.parquet.page;

import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/// Reads and writes Parquet's metadata. The library's own transports need a logging framework.
public final class Thrift {
    /// What [#read] gives when the bytes end before the structure does.
    public static final int INCOMPLETE = -1;

    private Thrift() {}

    /// Fills a structure from the start of `bytes`, and gives how many it took.
    public static int read(TBase<?, ?> structure, MemorySegment bytes, String what) {
        ByteBuffer input = ByteBuffer.wrap(bytes.toArray(ValueLayout.JAVA_BYTE));
        try {
            structure.read(new CheckedProtocol(new Transport(input, new ByteSink())));
            return input.position();
        } catch (TTransportException _) {
            return INCOMPLETE;
        } catch (TException | RuntimeException | StackOverflowError e) {
            // The library reads an enum's unknown value as a missing field.
            String message = String.valueOf(e.getMessage());
            if (message.startsWith("Required field 'codec'") || message.startsWith("Required field 'encoding'")) {
                throw Unreadable.unsupported("an unknown " + (message.contains("'codec'") ? "codec" : "encoding"));
            }
            throw Unreadable.damaged(what + " cannot be parsed");
        }
    }

    /// Fills a structure that must end within `bytes`.
    public static <T extends TBase<?, ?>> T readWhole(T structure, MemorySegment bytes, String what) {
        Unreadable.check(read(structure, bytes, what) != INCOMPLETE, what + " is incomplete");
        return structure;
    }

    public static void write(TBase<?, ?> structure, ByteSink out) {
        try {
            structure.write(new TCompactProtocol(new Transport(ByteBuffer.allocate(0), out)));
        } catch (TException e) {
            throw new IllegalStateException("the metadata to be written is incomplete", e);
        }
    }

    public static byte[] toBytes(TBase<?, ?> structure) {
        ByteSink out = new ByteSink();
        write(structure, out);
        return out.toArray();
    }

    /// The structures size a list by its stated length, and each element takes at least a byte.
    private static final class CheckedProtocol extends TCompactProtocol {
        CheckedProtocol(Transport transport) {
            super(transport);
        }

        @Override
        public TList readListBegin() throws TException {
            TList list = super.readListBegin();
            getTransport().checkReadBytesAvailable(list.size);
            return list;
        }

        @Override
        public byte readByte() throws TException {
            getTransport().checkReadBytesAvailable(1);
            return ((Transport) getTransport()).input.get();
        }
    }

    private static final class Transport extends TTransport {
        private final ByteBuffer input;
        private final ByteSink output;

        Transport(ByteBuffer input, ByteSink output) {
            this.input = input;
            this.output = output;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            input.get(target, offset, length);
            return length;
        }

        /// The protocol asks before it allocates a string or a list, so a damaged length costs no memory.
        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length < 0 || length > input.remaining()) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public void write(byte[] source, int offset, int length) {
            output.put(source, offset, length);
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
