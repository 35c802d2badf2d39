package io.broadhead.io.parquet.skip;

import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Words;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.parquet.page.Thrift;
import io.broadhead.io.parquet.schema.Leaf;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// A chunk's split-block Bloom filter.
final class BloomFilter {
    private static final int MOST_HEADER_BYTES = 256;

    private final StoredType stored;
    private final RangeReader.Window file;
    private final long offset;
    private final int blocks;

    private BloomFilter(StoredType stored, RangeReader.Window file, long offset, int blocks) {
        this.stored = stored;
        this.file = file;
        this.offset = offset;
        this.blocks = blocks;
    }

    /// Reads the header of a chunk's filter, if it has one of the kind that the format defines.
    static Optional<BloomFilter> read(Leaf leaf, ColumnMetaData chunk, RangeReader.Window file, long fileSize) {
        long offset = chunk.bloom_filter_offset;
        if (offset <= 0) {
            return Optional.empty();
        }
        BloomFilterHeader header = new BloomFilterHeader();
        int size = Thrift.read(
                header, file.read(offset, Math.clamp(fileSize - offset, 0, MOST_HEADER_BYTES)), "a Bloom filter");
        Unreadable.check(
                size != Thrift.INCOMPLETE
                        && header.numBytes > 0
                        && header.numBytes % SplitBlocks.BLOCK_BYTES == 0
                        && header.numBytes <= fileSize - offset - size
                        && (!chunk.isSetBloom_filter_length()
                                || chunk.bloom_filter_length >= (long) size + header.numBytes),
                "a Bloom filter has an impossible size");
        return header.algorithm.isSetBLOCK() && header.hash.isSetXXHASH() && header.compression.isSetUNCOMPRESSED()
                ? Optional.of(
                        new BloomFilter(leaf.stored(), file, offset + size, header.numBytes / SplitBlocks.BLOCK_BYTES))
                : Optional.empty();
    }

    boolean mayContain(Scalar constant) {
        byte[] plain = plain(constant);
        if (plain == null) {
            return true;
        }
        long hash = XxHash64JavaHasher.hash(plain, 0, plain.length, 0);
        MemorySegment block = file.read(offset + SplitBlocks.blockOffset(hash, blocks), SplitBlocks.BLOCK_BYTES);
        return IntStream.range(0, SplitBlocks.WORDS)
                .allMatch(i -> (block.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, i) & SplitBlocks.bit(hash, i)) != 0);
    }

    /// The bytes that a writer hashed for an equal value, or null if they could be of several kinds.
    private byte @Nullable [] plain(Scalar constant) {
        DataType type = stored.type();
        Object value = asStored(constant);
        if (value == null) {
            return null;
        }
        if (type instanceof DataType.Text || type instanceof DataType.Binary) {
            return Spans.bytes(value);
        }
        if (type instanceof DataType.Decimal && stored.physical() == Type.FIXED_LEN_BYTE_ARRAY) {
            BigInteger unscaled = ((BigDecimal) value).unscaledValue();
            byte[] bytes = new byte[stored.length()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[bytes.length - 1 - i] = unscaled.shiftRight(Byte.SIZE * i).byteValue();
            }
            return bytes;
        }
        boolean zero = type instanceof DataType.Floating && ((Number) value).doubleValue() == 0;
        // Writers disagree on how many bytes of a narrow integer they hash.
        boolean narrow = type instanceof DataType.Int integer && integer.bits() < Integer.SIZE;
        if (zero
                || narrow
                || stored.isBytes()
                || stored.physical() == Type.BOOLEAN
                || stored.physical() == Type.INT96) {
            return null;
        }
        byte[] word = new byte[Long.BYTES];
        LittleEndian.setLong(word, 0, Words.low(type, value));
        return Arrays.copyOf(word, stored.width());
    }

    private @Nullable Object asStored(Scalar constant) {
        try {
            return Scalar.of(stored.type(), constant.value()).value();
        } catch (BroadheadException _) {
            return null;
        }
    }
}
