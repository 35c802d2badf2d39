package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Text that can be read any number of times, as UTF-8, however it is packed and encoded.
///
/// Its first bytes show gzip, ZSTD and a byte-order mark. Nothing else is guessed.
public final class TextInput {
    private static final int LINE_STEP = 64 << 10;
    private static final int USUAL_PACKING = 4;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /// UTF-32's mark starts with that of UTF-16, and so comes first.
    private static final List<Charset> MARKED = List.of(UTF_8, UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE);

    private final String name;
    private final StoredText stored;
    private final Charset charset;

    private TextInput(String name, StoredText stored, Charset charset) {
        this.name = name;
        this.stored = stored;
        this.charset = charset;
    }

    /// The text in a file, which is not opened yet.
    ///
    /// @param charset the encoding, unless a byte-order mark shows one
    /// @param mapped whether much plain UTF-8 is copied out of a mapping rather than read
    public static TextInput of(Path file, Charset charset, boolean mapped) {
        return new TextInput(Quoting.quote(file.toString()), new StoredText.InFile(file, mapped), charset);
    }

    /// The bytes must not change.
    public static TextInput of(byte[] bytes, Charset charset) {
        return new TextInput("the bytes", new StoredText.InMemory(MemorySegment.ofArray(bytes)), charset);
    }

    public static TextInput of(String text) {
        return new TextInput("the text", new StoredText.InMemory(MemorySegment.ofArray(text.getBytes(UTF_8))), UTF_8);
    }

    /// Takes all of a stream into a [Spool], and leaves it open.
    public static TextInput of(InputStream in, Charset charset) {
        String name = "the stream";
        return new TextInput(name, new StoredText.InMemory(Unreadable.guard(name, () -> Spool.of(in))), charset);
    }

    /// What messages call it.
    public String name() {
        return name;
    }

    /// A value that changes when the text does.
    public Object stamp() {
        return Unreadable.guard(name, stored::stamp);
    }

    /// About how many bytes of text there are.
    public long estimatedSize() {
        return Unreadable.guard(name, () -> {
            try (InputStream in = stored.stream()) {
                return stored.size()
                        * (Compression.byContent(in.readNBytes(Compression.MAGIC_BYTES)) == Compression.NONE
                                ? 1
                                : USUAL_PACKING);
            }
        });
    }

    /// The text's first bytes.
    public byte[] start(int most) {
        return Unreadable.guard(name, () -> {
            try (TextChannel text = open()) {
                byte[] bytes = new byte[most];
                return Arrays.copyOf(bytes, text.read(0, bytes, 0, most));
            }
        });
    }

    TextChannel open() throws IOException {
        PushbackInputStream packed = new PushbackInputStream(stored.stream(), Compression.MAGIC_BYTES);
        InputStream opened = packed;
        try {
            Compression compression = Compression.byContent(peek(packed));
            PushbackInputStream encoded = new PushbackInputStream(compression.unpack(packed), Compression.MAGIC_BYTES);
            opened = encoded;
            String start = new String(peek(encoded), ISO_8859_1);
            Optional<Charset> marked =
                    MARKED.stream().filter(one -> start.startsWith(markOf(one))).findFirst();
            int mark = marked.map(one -> markOf(one).length()).orElse(0);
            Charset encoding = marked.orElse(charset);
            if (compression == Compression.NONE
                    && encoding.equals(UTF_8)
                    && stored.direct(mark) instanceof TextChannel direct) {
                encoded.close();
                return direct;
            }
            encoded.skipNBytes(mark);
            return new TextChannel.OfStream(encoding.equals(UTF_8) ? encoded : new Transcoder(encoded, encoding));
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private static String markOf(Charset encoding) {
        return new String(BYTE_ORDER_MARK.getBytes(encoding), ISO_8859_1);
    }

    private static byte[] peek(PushbackInputStream in) throws IOException {
        byte[] start = in.readNBytes(Compression.MAGIC_BYTES);
        in.unread(start);
        return start;
    }

    /// The line, from 1, that holds a byte. It is found by reading up to there, so that only errors pay for lines.
    public long lineAt(long offset) {
        return Unreadable.guard(name, () -> {
            try (TextChannel text = open()) {
                byte[] bytes = new byte[1 + LINE_STEP];
                long line = 1;
                for (long done = 0; done < offset; done += LINE_STEP) {
                    bytes[0] = bytes[LINE_STEP];
                    line += lineEnds(bytes, text.read(done, bytes, 1, (int) Math.min(LINE_STEP, offset - done)));
                    text.leave(done, done + LINE_STEP);
                }
                return line;
            }
        });
    }

    /// Counts CR, LF and CRLF in the bytes after the first.
    private static int lineEnds(byte[] bytes, int count) {
        int ends = 0;
        for (int i = 1; i <= count; i++) {
            ends += bytes[i] == '\r' || (bytes[i] == '\n' && bytes[i - 1] != '\r') ? 1 : 0;
        }
        return ends;
    }

    /// The error for something that is wrong at a byte.
    public FileException failure(long offset, String cause) {
        return new FileException("cannot read " + name + " at line " + lineAt(offset) + ": " + cause);
    }
}
