package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/// Text in some encoding, as UTF-8. Bytes that the encoding does not allow become one that UTF-8 does not allow, so
/// that the reader which meets it can name the line and the column.
final class Transcoder extends InputStream {
    private static final int STEP = 16 << 10;
    private static final byte INVALID = (byte) 0xFF;

    private final InputStream source;
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final ByteBuffer encoded = ByteBuffer.allocate(STEP).flip();
    private final CharBuffer letters = CharBuffer.allocate(STEP);
    private final ByteBuffer ready = ByteBuffer.allocate(3 * STEP + 2).flip();

    Transcoder(InputStream source, Charset charset) {
        this.source = source;
        this.decoder = charset.newDecoder();
    }

    @Override
    public int read() throws IOException {
        return fill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, at, count);
        return count;
    }

    /// Says whether there is more.
    private boolean fill() throws IOException {
        while (!ready.hasRemaining()) {
            encoded.compact();
            encoded.position(
                    encoded.position() + source.readNBytes(encoded.array(), encoded.position(), encoded.remaining()));
            boolean last = encoded.hasRemaining();
            if (!encoded.flip().hasRemaining()) {
                return false;
            }
            CoderResult decoded = decoder.decode(encoded, letters.clear(), last);
            CoderResult recoded = encoder.reset().encode(letters.flip(), ready.clear(), true);
            if (decoded.isError()) {
                encoded.position(encoded.position() + decoded.length());
            }
            if (decoded.isError() || recoded.isError()) {
                ready.put(INVALID);
            }
            ready.flip();
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
