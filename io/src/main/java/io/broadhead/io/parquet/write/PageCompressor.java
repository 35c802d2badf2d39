package io.broadhead.io.parquet.write;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdNativeCompressor;
import io.broadhead.io.bytes.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/// Compresses pages, on one thread.
final class PageCompressor {
    private final Codec codec;
    private final int level;
    private final @Nullable Compressor library;
    private final ByteSink scratch = new ByteSink();

    PageCompressor(Codec codec, int level) {
        this.codec = codec;
        this.level = level;
        this.library = switch (codec) {
            case NONE, GZIP -> null;
            case SNAPPY -> SnappyCompressor.create();
            case LZ4 -> Lz4Compressor.create();
            // The library's Java form has one level.
            case ZSTD -> ZstdNativeCompressor.isEnabled() ? ZstdCompressor.create(level) : ZstdCompressor.create();
        };
    }

    byte[] compress(ByteSink page) {
        if (library == null) {
            return codec == Codec.GZIP ? gzip(page) : page.toArray();
        }
        scratch.clear();
        // No codec grows its input by more than this, and ByteSink words the refusal of a page that is too long.
        int start = scratch.claim(page.size() + page.size() / 6L + 1024);
        int size = library.compress(page.array(), 0, page.size(), scratch.array(), start, scratch.size());
        return Arrays.copyOf(scratch.array(), size);
    }

    private byte[] gzip(ByteSink page) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new LevelledGzip(packed, level)) {
            page.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    long heapBytes() {
        return scratch.array().length;
    }

    private static final class LevelledGzip extends GZIPOutputStream {
        LevelledGzip(OutputStream out, int level) throws IOException {
            super(out, 1 << 14);
            def.setLevel(level);
        }
    }
}
