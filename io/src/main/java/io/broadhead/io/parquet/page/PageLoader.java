package io.broadhead.io.parquet.page;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.PageBuffers;
import io.broadhead.io.parquet.schema.Leaf;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Fetches and decompresses pages for all the columns of one worker.
public final class PageLoader {
    private static final int USUAL_HEADER_BYTES = 256;
    private static final int MOST_HEADER_BYTES = 16 << 20;

    /// A larger page must be borne out by its chunk's size before room is made for it.
    private static final int PLAUSIBLE_PAGE_BYTES = 1 << 20;

    private final RangeReader bytes;
    private final RangeReader indexBytes;
    private final RangeReader.@Nullable Window indexes;
    private final Codecs codecs;
    private final PageBuffer shared;
    private final MemoryBudget memory;
    private final List<PageBuffers> buffers = new ArrayList<>();
    private long dataPages;

    public PageLoader(InputFile file, boolean usesPageIndex, MemoryBudget memory) {
        this.bytes = new RangeReader(file, memory);
        this.indexBytes = new RangeReader(file, memory);
        this.indexes = usesPageIndex ? indexBytes.openAll() : null;
        this.codecs = new Codecs(memory);
        this.shared = new PageBuffer(memory);
        this.memory = memory;
    }

    /// See [RangeReader#open].
    public List<RangeReader.Window> open(List<ByteRange> chunks, boolean inFull) {
        return bytes.open(chunks, inFull);
    }

    /// The buffers for the leaf at a position among those that are open together.
    public PageBuffers buffers(int position) {
        while (buffers.size() <= position) {
            buffers.add(new PageBuffers(memory));
        }
        return buffers.get(position);
    }

    /// How many data pages have been loaded.
    public long dataPages() {
        return dataPages;
    }

    public long bytesFetched() {
        return bytes.fetched() + indexBytes.fetched();
    }

    /// Leaves its arrays to later scans, once no vector of its pages is in use.
    public void recycle() {
        buffers.forEach(PageBuffers::recycle);
        shared.recycle();
        codecs.recycle();
    }

    Optional<PageLocations> locations(Leaf leaf, RowGroup group) {
        return indexes == null ? Optional.empty() : PageLocations.read(leaf, group, indexes);
    }

    /// Reads the header at `offset`, of a page that must lie before `limit`.
    static StoredPage readHeader(RangeReader.Window window, long offset, long limit, ColumnMetaData chunk) {
        long most = Math.min(limit - offset, MOST_HEADER_BYTES);
        // A header does not state its size, and statistics can make it long.
        for (long guess = USUAL_HEADER_BYTES; ; guess *= 16) {
            PageHeader header = new PageHeader();
            int size = Thrift.read(header, window.read(offset, (int) Math.min(guess, most)), "a page header");
            if (size != Thrift.INCOMPLETE) {
                return checked(new StoredPage(header, offset + size, chunk.codec, chunk.type), limit, chunk);
            }
            Unreadable.check(guess < most, "a page header is incomplete");
        }
    }

    private static StoredPage checked(StoredPage page, long limit, ColumnMetaData chunk) {
        PageHeader header = page.header();
        int plain = page.plainPrefix();
        Unreadable.check(
                page.entries() >= 0
                        && plain >= 0
                        && plain <= Math.min(header.compressed_page_size, header.uncompressed_page_size)
                        && page.end() <= limit
                        && header.uncompressed_page_size - plain
                                <= Codecs.mostOutput(chunk.codec, header.compressed_page_size - plain)
                        && header.uncompressed_page_size
                                <= Math.max(PLAUSIBLE_PAGE_BYTES, chunk.total_uncompressed_size),
                "a page has an impossible size");
        return page;
    }

    /// Loads a page into a buffer that the next such call reuses.
    ByteCursor loadBriefly(StoredPage page, RangeReader.Window window) {
        return load(page, window, shared);
    }

    ByteCursor load(StoredPage page, RangeReader.Window window, PageBuffer target) {
        int size = page.header().uncompressed_page_size;
        byte[] bytes = target.take(size);
        load(page, window, MemorySegment.ofArray(bytes).asSlice(0, size));
        return new ByteCursor(bytes, 0, size);
    }

    /// Reads a page's bytes, verifies its checksum if it has one, and decompresses it into all of `target`.
    void load(StoredPage page, RangeReader.Window window, MemorySegment target) {
        PageHeader header = page.header();
        MemorySegment stored = window.read(page.offset(), header.compressed_page_size);
        Unreadable.check(!header.isSetCrc() || Codecs.crc32(stored) == header.crc, "a page's checksum does not match");
        int plain = page.plainPrefix();
        MemorySegment.copy(stored, 0, target, 0, plain);
        if (plain < target.byteSize()) {
            codecs.decompress(page, stored.asSlice(plain), target.asSlice(plain));
        }
        dataPages += page.entries() > 0 ? 1 : 0;
    }
}
