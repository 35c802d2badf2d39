package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.page.Page;
import io.broadhead.io.bytes.ByteCursor;
import java.lang.foreign.MemorySegment;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Where the parts of a page's values lie, as [Page] describes them. Finding that takes only headers and lengths, each
/// of which says where the next is, and so is the work that a GPU's threads cannot share.
public record Outline(
        Page.Encoding encoding,
        MemorySegment bytes,
        @Nullable RunList runs,
        @Nullable RunList prefixes) {
    /// A thread finds a plain string by passing over fewer than this many.
    private static final int STRINGS_PER_RUN = 16;

    private static final MemorySegment NO_BYTES = MemorySegment.ofArray(new byte[0]);

    /// The outline of `count` values. It is valid for as long as the page's bytes are.
    public static Outline of(StoredType stored, Encoding encoding, ByteCursor page, int count) {
        if (count == 0) {
            return new Outline(Page.Encoding.PLAIN, NO_BYTES, null, null);
        }
        Decoders.check(stored, encoding, page, count);
        return switch (encoding) {
            case PLAIN -> plain(stored, page, count);
            case PLAIN_DICTIONARY, RLE_DICTIONARY ->
                ofRuns(Page.Encoding.CODES, new HybridDecoder(page, page.readByte()).runs(count));
            case RLE -> ofRuns(Page.Encoding.NUMBERS, new HybridDecoder(page.slice(page.readInt()), 1).runs(count));
            case DELTA_BINARY_PACKED -> ofRuns(Page.Encoding.DELTAS, deltas(page, count));
            case DELTA_LENGTH_BYTE_ARRAY -> strings(Page.Encoding.DELTA_LENGTHS, null, page, count);
            case DELTA_BYTE_ARRAY -> strings(Page.Encoding.DELTA_PREFIXES, deltas(page, count), page, count);
            case BYTE_STREAM_SPLIT -> new Outline(Page.Encoding.SPLIT, take(page, page.remaining()), null, null);
            case BIT_PACKED -> throw new IllegalStateException("it suits no values");
        };
    }

    private static Outline ofRuns(Page.Encoding encoding, RunList runs) {
        return new Outline(encoding, NO_BYTES, runs, null);
    }

    private static Outline plain(StoredType stored, ByteCursor page, int count) {
        RunList runs = new RunList(page);
        if (stored.physical() == Type.BOOLEAN) {
            runs.add(0, page.skip(Layout.BIT.bytes(count)), 1, 0);
            return ofRuns(Page.Encoding.NUMBERS, runs);
        }
        if (stored.physical() != Type.BYTE_ARRAY) {
            return new Outline(Page.Encoding.PLAIN, take(page, (long) count * stored.width()), null, null);
        }
        int start = page.position();
        for (int i = 0; i < count; i++) {
            if (i % STRINGS_PER_RUN == 0) {
                runs.add(i, page.position(), 0, 0);
            }
            var _ = page.skip(page.readInt());
        }
        return new Outline(
                Page.Encoding.SIZED,
                MemorySegment.ofArray(page.array()).asSlice(start, page.position() - start),
                runs,
                null);
    }

    private static Outline strings(Page.Encoding encoding, @Nullable RunList prefixes, ByteCursor page, int count) {
        RunList lengths = deltas(page, count);
        return new Outline(encoding, take(page, page.remaining()), lengths, prefixes);
    }

    private static RunList deltas(ByteCursor page, int count) {
        RunList runs = new RunList(page);
        DeltaIntegers.walk(page, count, (first, _, offset, bits, least) -> runs.add(first, offset, bits, least));
        return runs;
    }

    private static MemorySegment take(ByteCursor page, long size) {
        return MemorySegment.ofArray(page.array()).asSlice(page.skip(size), size);
    }
}
