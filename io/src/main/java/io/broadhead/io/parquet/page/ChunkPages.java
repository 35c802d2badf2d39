package io.broadhead.io.parquet.page;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.Decoders;
import io.broadhead.io.parquet.encoding.PageBuffers;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import io.broadhead.io.parquet.schema.Leaf;
import java.lang.foreign.MemorySegment;
import java.util.OptionalInt;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Moves one worker through the data pages of one leaf. Only headers are read until a page is loaded, and the offset
/// index spares even those of the pages that are passed over.
public final class ChunkPages {
    /// A data page, and the entries of the chunk from `first` up to `end` that it holds. They are its rows unless the
    /// leaf is repeated, and then they leave out the pages that the index passed over.
    public record Position(@Nullable StoredPage page, long first, long end, long nextHeader) {}

    /// The plain values of a dictionary page, and how many its header says they are.
    public record Entries(ByteCursor bytes, int count) {}

    private final Leaf leaf;
    private final PageLoader loader;
    private final MemoryBudget memory;

    private @Nullable PageBuffers buffers;
    private RowGroup group = new RowGroup();
    private ColumnMetaData chunk = new ColumnMetaData();
    private ByteRange range = new ByteRange(0, 0);
    private RangeReader.@Nullable Window window;
    private Position position = new Position(null, 0, 0, 0);
    private @Nullable StoredPage dictionaryPage;
    private @Nullable Codebook dictionary;
    private @Nullable PageLocations locations;
    private boolean soughtLocations;
    private boolean jumped;

    public ChunkPages(Leaf leaf, PageLoader loader, MemoryBudget memory) {
        this.leaf = leaf;
        this.loader = loader;
        this.memory = memory;
    }

    public Leaf leaf() {
        return leaf;
    }

    public ColumnMetaData chunk() {
        return chunk;
    }

    public int groupRows() {
        return (int) group.num_rows;
    }

    /// Moves to just before the first page of a row group.
    public void open(RowGroup next, ByteRange pages, RangeReader.Window bytes, PageBuffers room) {
        buffers = room;
        group = next;
        chunk = leaf.entryIn(next).meta_data;
        range = pages;
        window = bytes;
        position = new Position(null, 0, 0, range.start());
        memory.release(dictionary == null ? 0 : footprint(dictionary));
        dictionary = null;
        dictionaryPage = null;
        locations = null;
        soughtLocations = false;
        jumped = false;
    }

    public Position position() {
        return position;
    }

    /// Goes back to an earlier page of this chunk.
    public void returnTo(Position earlier) {
        position = earlier;
    }

    /// Moves to the next page that has entries, and says whether there is one.
    public boolean next() {
        long entries = position.end;
        for (long offset = position.nextHeader; offset < range.end() && entries < chunk.num_values; ) {
            StoredPage page = header(offset);
            if (page.entries() > 0) {
                Unreadable.check(
                        page.entries() <= chunk.num_values - entries,
                        "a column's pages hold more rows than its row group");
                position = new Position(page, entries, entries + page.entries(), page.end());
                return true;
            }
            if (page.isDictionary()) {
                Unreadable.check(offset == range.start(), "a dictionary is not its column's first page");
                dictionaryPage = page;
            }
            offset = page.end();
        }
        if (!jumped && entries < chunk.num_values) {
            throw endedEarly();
        }
        return false;
    }

    public static Unreadable endedEarly() {
        return Unreadable.damaged("a column's pages end before its rows do");
    }

    private StoredPage header(long offset) {
        return PageLoader.readHeader(requireNonNull(window), offset, range.end(), chunk);
    }

    /// Moves on to the page that holds a row of a leaf that is not repeated.
    public void moveTo(int row) {
        if (row > position.end) {
            var _ = jumpToward(row);
        }
        while (row >= position.end) {
            if (!next()) {
                throw endedEarly();
            }
        }
    }

    /// Moves to the page that holds a row, if the offset index shows it to be a later one, and gives its first row.
    public OptionalInt jumpToward(int row) {
        if (!soughtLocations) {
            soughtLocations = true;
            locations = loader.locations(leaf, group).orElse(null);
        }
        PageLocations index = locations;
        int page = index == null ? 0 : index.pageOf(row);
        if (index == null || index.offset(page) < position.nextHeader) {
            return OptionalInt.empty();
        }
        boolean flat = !leaf.levels().isRepeated();
        long before = flat ? index.firstRow(page) : position.end;
        position = new Position(null, before, before, index.offset(page));
        jumped = true;
        Unreadable.check(
                next() && (!flat || position.end == index.endRow(page)), "a page disagrees with the page index");
        return OptionalInt.of(index.firstRow(page));
    }

    /// Decompresses the current page. It is valid until the next is loaded.
    public DataPage load() {
        StoredPage page = requireNonNull(position.page);
        PageBuffers room = requireNonNull(buffers);
        return DataPage.of(page, loader.load(page, requireNonNull(window), room.page()), leaf.levels(), room);
    }

    /// As [#load], for a caller that will not decode its levels.
    public DataPage loadAsStored() {
        StoredPage page = requireNonNull(position.page);
        return DataPage.asStored(
                page,
                loader.load(
                        page, requireNonNull(window), requireNonNull(buffers).page()),
                leaf.levels());
    }

    /// How the current page's values are encoded.
    public Encoding encoding() {
        return requireNonNull(position.page).encoding();
    }

    /// The size of the current page once it is decompressed.
    public int pageBytes() {
        return requireNonNull(position.page).header().uncompressed_page_size;
    }

    /// Whether the current page of a leaf that is not repeated has plain values, after levels that state their size.
    public boolean canLoadInto() {
        StoredPage page = requireNonNull(position.page);
        return page.encoding() == Encoding.PLAIN
                && (page.isVersion2()
                        || leaf.levels().definition() == 0
                        || page.version1().definition_level_encoding == Encoding.RLE);
    }

    /// Decompresses such a page into `target`. The result has only its levels, and the position of its values.
    public DataPage loadInto(MemorySegment target) {
        StoredPage page = requireNonNull(position.page);
        loader.load(page, requireNonNull(window), target);
        return DataPage.ofLevels(page, target, leaf.levels(), requireNonNull(buffers));
    }

    /// How many of the current page's entries are values.
    public int countValues(DataPage page) {
        int most = leaf.levels().definition();
        int count = most == 0 ? page.entries() : page.definitions().count(most, 0, page.entries());
        StoredPage stored = requireNonNull(position.page);
        // Writers disagree on whether an empty list counts as a null.
        Unreadable.check(
                !stored.isVersion2()
                        || most > 1
                        || leaf.levels().isRepeated()
                        || count == page.entries() - stored.version2().num_nulls,
                "a page's nulls differ from its null count");
        return count;
    }

    /// The decoder of the current page's `count` values.
    public ValueDecoder values(DataPage page, int count) {
        return new Decoders(leaf.stored(), requireNonNull(buffers))
                .of(encoding(), page.values(), count, this::dictionary);
    }

    /// Decompresses the chunk's dictionary. It is valid until the loader's next.
    public Entries loadDictionary() {
        StoredPage stored = dictionaryPage == null ? header(range.start()) : dictionaryPage;
        Unreadable.check(stored.isDictionary(), "a page refers to a dictionary, and there is none");
        DictionaryPageHeader header = stored.dictionary();
        if (header.encoding != Encoding.PLAIN && header.encoding != Encoding.PLAIN_DICTIONARY) {
            throw Unreadable.unsupported("the encoding " + header.encoding + " for a dictionary");
        }
        return new Entries(loader.loadBriefly(stored, requireNonNull(window)), header.num_values);
    }

    private Codebook dictionary() {
        if (dictionary == null) {
            Entries entries = loadDictionary();
            Codebook read = new Codebook(Decoders.readAll(leaf.stored(), entries.bytes, entries.count), entries.count);
            memory.reserve(footprint(read));
            dictionary = read;
        }
        return dictionary;
    }

    private static long footprint(Codebook codebook) {
        return codebook.values().heapBytes() + codebook.values().bytes().length;
    }
}
