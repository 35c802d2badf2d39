package io.broadhead.io.parquet.page;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.BitPackedLevels;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.HybridEncoder;
import io.broadhead.io.parquet.encoding.PageBuffers;
import io.broadhead.io.parquet.schema.Levels;
import java.lang.foreign.MemorySegment;
import org.apache.parquet.format.Encoding;

/// A decompressed data page, cut into its parts. Levels that the column does not have are empty.
///
/// @param entries how many pairs of levels it has
public record DataPage(int entries, HybridDecoder repetitions, HybridDecoder definitions, ByteCursor values) {
    static DataPage of(StoredPage page, ByteCursor bytes, Levels levels, PageBuffers room) {
        DataPage cut = asStored(page, bytes, levels);
        return levels.definition() == 1
                ? new DataPage(cut.entries, cut.repetitions, cut.definitions.joined(cut.entries, room.levels()), bytes)
                : cut;
    }

    /// The page with its levels in the runs that the file has.
    static DataPage asStored(StoredPage page, ByteCursor bytes, Levels levels) {
        int entries = page.entries();
        int repetitionBits = HybridEncoder.widthOf(levels.repetition());
        int definitionBits = HybridEncoder.widthOf(levels.definition());
        ByteCursor repetitions = page.isVersion2()
                ? bytes.slice(page.version2().repetition_levels_byte_length)
                : runs(bytes, page.version1().repetition_level_encoding, repetitionBits, entries);
        ByteCursor definitions = page.isVersion2()
                ? bytes.slice(page.version2().definition_levels_byte_length)
                : runs(bytes, page.version1().definition_level_encoding, definitionBits, entries);
        return new DataPage(
                entries,
                new HybridDecoder(repetitions, repetitionBits),
                new HybridDecoder(definitions, definitionBits),
                bytes);
    }

    /// Copies only the levels of a page that is not repeated to the heap, so its values are empty.
    static DataPage ofLevels(StoredPage page, MemorySegment bytes, Levels levels, PageBuffers room) {
        long stated = 0;
        if (page.isVersion2()) {
            stated = (long) page.version2().repetition_levels_byte_length
                    + page.version2().definition_levels_byte_length;
        } else if (levels.definition() > 0 && bytes.byteSize() >= Integer.BYTES) {
            stated = Integer.BYTES + (long) bytes.get(JAVA_INT_UNALIGNED, 0);
        }
        int size = Math.clamp(stated, 0, (int) bytes.byteSize());
        byte[] copy = room.page().take(size);
        MemorySegment.copy(bytes, JAVA_BYTE, 0, copy, 0, size);
        return of(page, new ByteCursor(copy, 0, size), levels, room);
    }

    private static ByteCursor runs(ByteCursor page, Encoding encoding, int width, int entries) {
        if (width == 0) {
            return page.slice(0);
        }
        return switch (encoding) {
            case RLE -> page.slice(page.readInt());
            case BIT_PACKED -> BitPackedLevels.toRuns(page, width, entries);
            default -> throw Unreadable.unsupported("the encoding " + encoding + " for levels");
        };
    }
}
