package io.broadhead.io.parquet;

import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.Unreadable;
import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/// Reads and writes Parquet's metadata. The library's own transports need a logging framework.
final class Thrift {
    /// What [#read] gives when the bytes end before the structure does.
    static final int INCOMPLETE = -1;

    private Thrift() {}

    /// Fills a structure from the start of `bytes`, and gives how many it took.
    static int read(TBase<?, ?> structure, byte[] bytes, String what) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            structure.read(new TCompactProtocol(new Transport(input, new ByteSink())));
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

    static void write(TBase<?, ?> structure, ByteSink out) {
        try {
            structure.write(new TCompactProtocol(new Transport(ByteBuffer.allocate(0), out)));
        } catch (TException e) {
            throw new IllegalStateException("the metadata to be written is incomplete", e);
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
