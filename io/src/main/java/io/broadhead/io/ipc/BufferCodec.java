package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import com.google.flatbuffers.FlatBufferBuilder;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4FrameCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.jspecify.annotations.Nullable;

/// How the buffers of a record batch are compressed. Each is compressed by itself, after its length.
public enum BufferCodec {
    NONE(-1, 1),
    LZ4(CompressionType.LZ4_FRAME, 1 << 8),
    ZSTD(CompressionType.ZSTD, 1 << 15);

    /// The length of a buffer that a writer chose to leave as it was.
    private static final long NOT_COMPRESSED = -1;

    private final byte number;

    /// The most bytes that one stored byte can stand for.
    private final long mostGrowth;

    BufferCodec(int number, long mostGrowth) {
        this.number = (byte) number;
        this.mostGrowth = mostGrowth;
    }

    static BufferCodec of(@Nullable BodyCompression declared) {
        return declared == null
                ? NONE
                : Stream.of(LZ4, ZSTD)
                        .filter(codec -> codec.number == declared.codec())
                        .findFirst()
                        .orElseThrow(() -> Unreadable.unsupported("the compression type number " + declared.codec()));
    }

    /// Adds what a record batch says of it to a flatbuffer, and gives its offset, which is 0 if there is nothing.
    int declare(FlatBufferBuilder builder) {
        return this == NONE ? 0 : BodyCompression.createBodyCompression(builder, number, BodyCompressionMethod.BUFFER);
    }

    /// The bytes to store for a buffer: itself, or `scratch` once that holds them.
    ByteSink compress(ByteSink plain, ByteSink scratch) {
        if (this == NONE || plain.size() == 0) {
            return plain;
        }
        Compressor compressor = this == LZ4 ? Lz4FrameCompressor.create() : ZstdCompressor.create();
        int room = compressor.maxCompressedLength(plain.size());
        scratch.clear();
        var _ = scratch.claim((long) Long.BYTES + room);
        int length = compressor.compress(plain.array(), 0, plain.size(), scratch.array(), Long.BYTES, room);
        scratch.clear();
        scratch.put(plain.size(), Long.BYTES);
        var _ = scratch.claim(length);
        return scratch;
    }

    /// The buffer that some stored bytes stand for: a part of them, or memory from `allocator`.
    MemorySegment decompress(MemorySegment stored, LongFunction<MemorySegment> allocator) {
        if (this == NONE || stored.byteSize() == 0) {
            return stored;
        }
        long size = stored.get(JAVA_LONG_UNALIGNED, 0);
        MemorySegment packed = stored.asSlice(Long.BYTES);
        if (size == NOT_COMPRESSED) {
            return packed;
        }
        Unreadable.check(size >= 0 && size / mostGrowth <= packed.byteSize(), "a buffer has an impossible length");
        if (size > Integer.MAX_VALUE) {
            throw Unreadable.unsupported("a compressed buffer of more than 2 GiB");
        }
        MemorySegment plain = allocator.apply(size);
        long produced = size == 0
                ? 0
                : this == LZ4
                        ? Lz4Frames.decompress(packed, plain)
                        : ZstdDecompressor.create().decompress(packed, plain);
        Unreadable.check(produced == size, "a buffer decompresses to the wrong size");
        return plain;
    }
}
