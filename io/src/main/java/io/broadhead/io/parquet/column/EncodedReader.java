package io.broadhead.io.parquet.column;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.page.Page;
import io.broadhead.engine.page.Pages;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.Outline;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.DataPage;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.rows.Validation;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Reads rows of a flat column as decompressed pages, and decodes none of their values.
public final class EncodedReader {
    private final ChunkPages pages;
    private final StoredType stored;
    private final PagePacker packer;
    private final List<Pages.Slice> slices = new ArrayList<>();
    private @Nullable Page dictionary;

    // The page that was last loaded, and how many values its first `rowsCounted` rows have.
    private @Nullable Page page;
    private @Nullable HybridDecoder levels;
    private int rowsCounted;
    private int valuesCounted;

    /// @param pages of a leaf that [#suits]
    /// @param expected the likely bytes of the pages that it will read
    /// @param result where they go
    public EncodedReader(ChunkPages pages, long expected, MemoryBudget result) {
        this.pages = pages;
        this.stored = pages.leaf().stored();
        this.packer = new PagePacker(stored, requireNonNull(formOf(stored)), expected, result);
    }

    /// Whether a [Page] can describe a top-level column's values.
    public static boolean suits(Leaf leaf) {
        return formOf(leaf.stored()) != null;
    }

    private static Page.@Nullable Form formOf(StoredType stored) {
        return switch (stored.type()) {
            case DataType.Nothing _, DataType.Categories _, DataType.Decimal256 _, Refined _ -> null;
            case DataType.Text _ -> Page.Form.TEXT;
            case DataType.Binary _ -> Page.Form.BINARY;
            case DataType.MonthDayNano _ -> Page.Form.INTERVAL;
            case DataType.Decimal _ when stored.isBytes() -> Page.Form.BIG_ENDIAN;
            case DataType.Floating _ when stored.isBytes() -> Page.Form.FLOAT16;
            default -> stored.physical() == Type.INT96 ? Page.Form.JULIAN_TIME : Page.Form.WORD;
        };
    }

    /// Starts on the row group that its pages have just opened.
    public void restart() {
        dictionary = null;
        page = null;
    }

    /// Adds the group's rows from `start` up to `end`, which follow those that were added before.
    public void read(int start, int end) {
        for (int row = start; row < end; ) {
            if (page == null || row >= pages.position().end()) {
                pages.moveTo(row);
                page = load();
            }
            int before = row - (int) pages.position().first();
            int rows = (int) Math.min(end, pages.position().end()) - row;
            slices.add(new Pages.Slice(page, before, valuesAmong(before), rows));
            row += rows;
        }
    }

    private Page load() {
        DataPage data = pages.loadAsStored();
        int count = pages.countValues(data);
        Outline values = Outline.of(stored, pages.encoding(), data.values(), count);
        levels = count < data.entries() ? data.definitions() : null;
        rowsCounted = 0;
        valuesCounted = 0;
        return packer.add(
                values,
                count,
                levels == null ? null : levels.runs(data.entries()),
                values.encoding() == Page.Encoding.CODES ? dictionary() : null);
    }

    private int valuesAmong(int rows) {
        valuesCounted += levels == null ? rows - rowsCounted : levels.count(1, rowsCounted, rows - rowsCounted);
        rowsCounted = rows;
        return valuesCounted;
    }

    private Page dictionary() {
        if (dictionary == null) {
            ChunkPages.Entries entries = pages.loadDictionary();
            if (entries.count() <= 0) {
                throw Validation.strayCode();
            }
            dictionary = packer.add(
                    Outline.of(stored, Encoding.PLAIN, entries.bytes(), entries.count()), entries.count(), null, null);
        }
        return dictionary;
    }

    public Pages finish() {
        return new Pages(packer.finish(), slices);
    }
}
