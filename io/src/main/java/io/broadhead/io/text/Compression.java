package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import io.broadhead.io.bytes.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/// How a whole text file is packed.
public enum Compression {
    NONE(""),
    GZIP(".gz", 0x1F, 0x8B),
    ZSTD(".zst", 0x28, 0xB5, 0x2F, 0xFD);

    static final int MAGIC_BYTES = 4;
    private static final int BUFFER_BYTES = 64 << 10;

    private final String ending;
    private final String magic;

    Compression(String ending, int... magic) {
        this.ending = ending;
        this.magic = new String(magic, 0, magic.length);
    }

    static Compression byContent(byte[] start) {
        String text = new String(start, ISO_8859_1);
        return text.startsWith(GZIP.magic) ? GZIP : text.startsWith(ZSTD.magic) ? ZSTD : NONE;
    }

    public static Compression byName(Path file) {
        String name = lowerCase(file);
        return name.endsWith(GZIP.ending) ? GZIP : name.endsWith(ZSTD.ending) ? ZSTD : NONE;
    }

    /// The ending, in lower case, that a file's name has before that of its compression: `.csv` for `a.CSV.gz`.
    public static String innerEnding(Path file) {
        String name = lowerCase(file);
        String inner = name.substring(0, name.length() - byName(file).ending.length());
        return inner.substring(Math.max(0, inner.lastIndexOf('.')));
    }

    private static String lowerCase(Path file) {
        return file.toString().toLowerCase(Locale.ROOT);
    }

    InputStream unpack(InputStream packed) throws IOException {
        return switch (this) {
            case NONE -> packed;
            case GZIP -> new GZIPInputStream(packed, BUFFER_BYTES);
            case ZSTD -> ZstdInputStream.create(packed);
        };
    }

    /// Replaces a block by its packed form. Both formats let packed blocks follow one another.
    void pack(ByteSink block) throws IOException {
        if (this == NONE) {
            return;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out =
                this == GZIP ? new GZIPOutputStream(packed, BUFFER_BYTES) : ZstdOutputStream.create(packed)) {
            block.writeTo(out);
        }
        block.clear();
        block.put(packed.toByteArray(), 0, packed.size());
    }
}
