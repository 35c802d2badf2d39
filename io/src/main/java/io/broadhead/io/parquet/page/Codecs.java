package io.broadhead.io.parquet.page;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.deflate.DeflateDecompressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.BroadheadException;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/// Decompresses pages, on one thread. A codec's library is loaded when its first page comes.
final class Codecs {
    private static final ValueLayout.OfInt BIG_ENDIAN_INT = JAVA_INT_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);
    private static final int HADOOP_HEADER_BYTES = 8;
    private static final int GZIP_HEADER_BYTES = 10;
    private static final int GZIP_TRAILER_BYTES = 8;
    /// The magic number, the method and no flags.
    private static final int PLAIN_GZIP_START = 0x00_08_8B_1F;

    private static final int STREAM_BYTES = 1 << 16;

    private final Map<CompressionCodec, Decompressor> decompressors = new EnumMap<>(CompressionCodec.class);
    private final PageBuffer heapInput;
    private final PageBuffer heapOutput;

    Codecs(MemoryBudget memory) {
        this.heapInput = new PageBuffer(memory);
        this.heapOutput = new PageBuffer(memory);
    }

    /// The most that so many bytes can stand for, by the longest copy that the codec's shortest element makes.
    static long mostOutput(CompressionCodec codec, long bytes) {
        return bytes
                * switch (codec) {
                    case UNCOMPRESSED -> 1;
                    case SNAPPY -> 22;
                    case LZ4, LZ4_RAW -> 256;
                    case GZIP -> 1032;
                    case ZSTD -> 1 << 15;
                    case BROTLI, LZO -> 1 << 24;
                };
    }

    /// Fills all of `target`, which lies off the heap or in a [PageBuffer].
    void decompress(StoredPage page, MemorySegment in, MemorySegment target) {
        CompressionCodec codec = page.codec();
        int size = (int) target.byteSize();
        long produced;
        try {
            produced = switch (codec) {
                case UNCOMPRESSED -> 0;
                // A page that did not shrink is one literal, which the library copies straight from the input.
                case SNAPPY ->
                    page.holdsPlainWords()
                                    && in.byteSize() < size
                                    && target.heapBase().orElse(null) instanceof byte[] out
                                    && NumericSnappy.tryDecompress(onHeap(in), out, (int) target.address(), size)
                            ? size
                            : get(codec, SnappyDecompressor::create).decompress(in, target);
                case ZSTD -> get(codec, ZstdDecompressor::create).decompress(in, target);
                case LZ4_RAW -> get(codec, Lz4Decompressor::create).decompress(in, target);
                case LZ4 -> legacyLz4(get(codec, Lz4Decompressor::create), in, target);
                case GZIP ->
                    tryPlainGzip(in, target) ? size : drain(new GZIPInputStream(stream(in), STREAM_BYTES), target);
                case BROTLI -> drain(new BrotliInputStream(stream(in)), target);
                case LZO -> throw Unreadable.unsupported("the codec LZO");
            };
        } catch (Unreadable | BroadheadException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Unreadable.damaged("a page is not valid " + codec + " (" + e.getMessage() + ")");
        }
        Unreadable.check(produced == size, "a page decompresses to the wrong size");
    }

    void recycle() {
        heapInput.recycle();
        heapOutput.recycle();
    }

    private Decompressor get(CompressionCodec codec, Supplier<Decompressor> factory) {
        return decompressors.computeIfAbsent(codec, _ -> factory.get());
    }

    private ByteCursor onHeap(MemorySegment in) {
        byte[] bytes = heapInput.take(in.byteSize());
        MemorySegment.copy(in, JAVA_BYTE, 0, bytes, 0, (int) in.byteSize());
        return new ByteCursor(bytes, 0, (int) in.byteSize());
    }

    private InputStream stream(MemorySegment in) {
        return new ByteArrayInputStream(onHeap(in).array(), 0, (int) in.byteSize());
    }

    /// Inflates one member with the shortest header in a single native call, which is about twice as fast as the JDK's
    /// stream. Anything else, damage included, is left to that.
    private boolean tryPlainGzip(MemorySegment in, MemorySegment target) {
        long trailer = in.byteSize() - GZIP_TRAILER_BYTES;
        if (trailer <= GZIP_HEADER_BYTES
                || in.get(JAVA_INT_UNALIGNED, 0) != PLAIN_GZIP_START
                || in.get(JAVA_INT_UNALIGNED, trailer + Integer.BYTES) != target.byteSize()) {
            return false;
        }
        try {
            return get(CompressionCodec.GZIP, DeflateDecompressor::create)
                                    .decompress(in.asSlice(GZIP_HEADER_BYTES, trailer - GZIP_HEADER_BYTES), target)
                            == target.byteSize()
                    && crc32(target) == in.get(JAVA_INT_UNALIGNED, trailer);
        } catch (RuntimeException _) {
            return false;
        }
    }

    static int crc32(MemorySegment bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.asByteBuffer());
        return (int) checksum.getValue();
    }

    /// Reading on to the end makes the stream verify its checksum, and shows any excess.
    private long drain(InputStream in, MemorySegment target) throws IOException {
        try (in) {
            byte[] piece = heapOutput.take(Math.min(STREAM_BYTES, target.byteSize()));
            long produced = 0;
            for (int count = in.read(piece); count > 0; count = in.read(piece)) {
                if (count > target.byteSize() - produced) {
                    return produced + count;
                }
                MemorySegment.copy(piece, 0, target, JAVA_BYTE, produced, count);
                produced += count;
            }
            return produced;
        }
    }

    /// Under this name Hadoop writes blocks that each follow their two sizes, and other writers one bare
    /// block.
    private static long legacyLz4(Decompressor lz4, MemorySegment in, MemorySegment out) {
        if (!isHadoopFramed(in, out.byteSize())) {
            return lz4.decompress(in, out);
        }
        long produced = 0;
        for (long at = 0; at < in.byteSize(); at += HADOOP_HEADER_BYTES + storedSize(in, at)) {
            produced += lz4.decompress(in.asSlice(at + HADOOP_HEADER_BYTES, storedSize(in, at)), out.asSlice(produced));
        }
        return produced;
    }

    private static boolean isHadoopFramed(MemorySegment in, long size) {
        long at = 0;
        long total = 0;
        for (; at + HADOOP_HEADER_BYTES <= in.byteSize(); at += HADOOP_HEADER_BYTES + storedSize(in, at)) {
            total += Integer.toUnsignedLong(in.get(BIG_ENDIAN_INT, at));
        }
        return at == in.byteSize() && total == size;
    }

    private static long storedSize(MemorySegment in, long block) {
        return Integer.toUnsignedLong(in.get(BIG_ENDIAN_INT, block + Integer.BYTES));
    }
}
