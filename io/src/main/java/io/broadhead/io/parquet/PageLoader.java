package io.broadhead.io.parquet;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;

/// Fetches pages for all the columns of one worker.
final class PageLoader {
    private static final int USUAL_HEADER_BYTES = 256;
    private static final int MOST_HEADER_BYTES = 16 << 20;

    private final InputFile file;
    private final Codecs codecs;
    private final PageBuffer shared;
    private Block staging;

    PageLoader(InputFile file, MemoryBudget memory) {
        this.file = file;
        this.codecs = new Codecs(memory);
        this.shared = new PageBuffer(memory);
        this.staging = memory.allocate(0);
    }

    /// Reads the header at `offset`, of a page that must lie before `limit`.
    StoredPage readHeader(long offset, long limit, ColumnMetaData chunk) {
        Unreadable.check(offset < limit, "a column's pages end before its rows do");
        long most = Math.min(limit - offset, MOST_HEADER_BYTES);
        // A header does not state its size, and statistics can make it long.
        for (long guess = USUAL_HEADER_BYTES; ; guess *= 16) {
            PageHeader header = new PageHeader();
            int size = Thrift.read(header, file.read(offset, (int) Math.min(guess, most)), "a page header");
            if (size != Thrift.INCOMPLETE) {
                return checked(new StoredPage(header, offset + size, chunk.codec, chunk.type), limit);
            }
            Unreadable.check(guess < most, "a page header is incomplete");
        }
    }

    private static StoredPage checked(StoredPage page, long limit) {
        PageHeader header = page.header();
        Unreadable.check(
                page.rows() >= 0
                        && page.plainPrefix() >= 0
                        && page.plainPrefix() <= Math.min(header.compressed_page_size, header.uncompressed_page_size)
                        && page.end() <= limit,
                "a page has an impossible size");
        return page;
    }

    /// Loads a page into a buffer that the next such call reuses.
    ByteCursor loadBriefly(StoredPage page) {
        return load(page, shared);
    }

    /// Reads a page's bytes, verifies its checksum if it has one, and decompresses it.
    ByteCursor load(StoredPage page, PageBuffer target) {
        PageHeader header = page.header();
        if (staging.segment().byteSize() < header.compressed_page_size) {
            staging = staging.resize(header.compressed_page_size, 0);
        }
        MemorySegment stored = staging.segment().asSlice(0, header.compressed_page_size);
        file.read(page.offset(), stored);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored.asByteBuffer());
            Unreadable.check((int) checksum.getValue() == header.crc, "a page's checksum does not match");
        }
        int size = header.uncompressed_page_size;
        int plain = page.plainPrefix();
        byte[] bytes = target.take(size);
        MemorySegment.copy(stored, JAVA_BYTE, 0, bytes, 0, plain);
        if (plain < size) {
            codecs.decompress(page, stored.asSlice(plain), bytes, plain, size - plain);
        }
        return new ByteCursor(bytes, 0, size);
    }
}
