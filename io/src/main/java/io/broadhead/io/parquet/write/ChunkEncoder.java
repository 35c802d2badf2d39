package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.io.parquet.encoding.HybridEncoder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Encodes one leaf of one row group as version 1 pages, each of which starts with a row.
///
/// It starts with a dictionary. If that outgrows its limits after it has paid, the remaining pages are plain. If it has
/// not paid, the chunk is started again without one.
final class ChunkEncoder implements Shredder.Receiver {
    private static final int PAGE_BYTES = 1 << 20;
    private static final int DICTIONARY_BYTES = 2 << 20;

    /// A dictionary may have one entry for so many of the chunk's values.
    private static final int VALUES_PER_ENTRY = 4;

    /// Shorter runs of a code are packed code by code.
    private static final int LONG_RUN = HybridEncoder.SHORTEST_REPEAT;

    private final WrittenLeaf leaf;
    private final Column column;
    private final WriteOptions options;
    private final Workspace workspace;
    private final Context context;
    private final PageBuilder page;
    private final StoredValues conversion;
    private final EncodedChunk encoded;
    private final @Nullable StatisticsBuilder statistics;
    private final @Nullable BloomFilterBuilder bloomFilter;

    /// Null once pages are plain.
    private @Nullable ChunkDictionary dictionary;

    private boolean abandoned;
    private long rows;
    private long values;
    private long firstRowOfPage;
    private long bytesOfEndedPages;
    private int distinct;

    private ChunkEncoder(
            WrittenLeaf leaf,
            Column column,
            WriteOptions options,
            Workspace workspace,
            Context context,
            MemoryBudget scratch) {
        this.leaf = leaf;
        this.column = column;
        this.options = options;
        this.workspace = workspace;
        this.context = context;
        this.page = workspace.page;
        this.conversion = new StoredValues(leaf);
        this.encoded = new EncodedChunk(leaf, options, context.memory());
        this.statistics = options.statistics() ? new StatisticsBuilder(leaf) : null;
        this.bloomFilter = leaf.falsePositives().isPresent() ? new BloomFilterBuilder(leaf, scratch) : null;
    }

    /// @param column has a row or more
    static EncodedChunk encode(
            WrittenLeaf leaf, Column column, WriteOptions options, Workspace workspace, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            ChunkEncoder first = new ChunkEncoder(leaf, column, options, workspace, context, scratch);
            first.startDictionary();
            first.addRows();
            if (!first.abandoned) {
                return first.finish();
            }
            first.encoded.close();
            ChunkEncoder plain = new ChunkEncoder(leaf, column, options, workspace, context, scratch);
            plain.addRows();
            return plain.finish();
        }
    }

    /// pyarrow takes the order of an enum's categories from the dictionary, so that has them all, whatever the options.
    private void startDictionary() {
        if (conversion.categories() instanceof Codebook categories) {
            dictionary = workspace.emptyDictionary(leaf);
            var _ = dictionary.encode(categories.values(), categories.size());
        } else if (options.dictionaries() && leaf.physical() != Type.BOOLEAN) {
            dictionary = workspace.emptyDictionary(leaf);
        }
    }

    private void addRows() {
        Shredder shredder = new Shredder(leaf, column.length(), this);
        page.start(leaf);
        for (Chunk chunk : column.chunks()) {
            int start = 0;
            while (start < chunk.length() && !abandoned) {
                int count = Math.min(chunk.length() - start, nextBatchRows());
                shredder.shred(chunk, start, count);
                start += count;
                rows += count;
                endBatch();
            }
        }
    }

    /// Batches grow from one row for as long as they are a small part of a page, since pages end only between them.
    private int nextBatchRows() {
        long bytes = 1 + bytesOfEndedPages + page.bytes() + (dictionary == null ? 0 : dictionary.bytes());
        long wanted = Math.min(Math.min(16 * rows, rows * (PAGE_BYTES / 4) / bytes), Batch.MAX_ROWS);
        return Math.clamp(wanted, 1, (int) (firstRowOfPage + options.pageRows() - rows));
    }

    private void endBatch() {
        boolean last = rows == column.length();
        boolean outgrown = dictionary != null && isOutgrown(dictionary);
        abandoned |= dictionary != null && (outgrown ? !pays(dictionary) : isUseless(dictionary, last));
        if (abandoned) {
            return;
        }
        if (last || outgrown || rows - firstRowOfPage == options.pageRows() || page.bytes() >= PAGE_BYTES) {
            endPage();
        }
        if (dictionary != null && (last || outgrown)) {
            endDictionary(dictionary, last);
        }
    }

    private boolean isOutgrown(ChunkDictionary entries) {
        double expectedValues = values + (column.length() - rows) * Math.max(1, (double) values / rows);
        boolean many =
                !(leaf.type() instanceof DataType.Dictionary) && entries.size() > expectedValues / VALUES_PER_ENTRY;
        return conversion.categories() == null && (many || entries.bytes() > DICTIONARY_BYTES);
    }

    /// Numbers that repeat only in short runs, as sorted keys do, compress far better than their codes.
    private boolean isUseless(ChunkDictionary entries, boolean last) {
        boolean judged =
                firstRowOfPage == 0 && values >= Batch.MAX_ROWS && !leaf.holdsBytes() && options.codec() != Codec.NONE;
        boolean inShortRuns = judged
                && entries.size() <= values / 2
                && entries.size() > values / LONG_RUN
                && page.codes().ascends();
        return inShortRuns || (last && entries.size() == 0);
    }

    private boolean pays(ChunkDictionary entries) {
        return conversion.categories() != null || entries.size() <= values / 2;
    }

    @Override
    public void addDefined(int count) {
        page.addDefined(count);
    }

    @Override
    public void addLevels(int[] repetitions, int[] definitions, int count) {
        context.checkCancelled();
        page.addLevels(repetitions, definitions, count);
    }

    @Override
    public void addValues(Vec loaded, int count) {
        if (abandoned) {
            return;
        }
        Vec stored = conversion.convert(loaded, count);
        values += count;
        if (dictionary == null) {
            page.addPlain(leaf, stored, count);
            observe(stored, count);
        } else {
            page.addCodes(dictionary.encode(stored, count), count);
            // One row's lists may be of any length, so this cannot wait for its end.
            abandoned = dictionary.bytes() > DICTIONARY_BYTES && !pays(dictionary);
        }
        workspace.account(loaded);
    }

    private void observe(Vec stored, int count) {
        if (statistics != null) {
            statistics.add(stored, count);
        }
        if (bloomFilter != null) {
            bloomFilter.add(stored, count);
        }
    }

    private void endPage() {
        context.checkCancelled();
        if (dictionary != null && (statistics != null || bloomFilter != null)) {
            dictionary.readEntriesOf(page.codes(), this::observe);
        }
        if (statistics != null) {
            statistics.endPage(page.entries(), page.values());
        }
        encoded.addDataPage(
                dictionary == null ? page.plainPage() : page.codedPage(dictionary.size()),
                dictionary == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY,
                page.entries(),
                firstRowOfPage,
                workspace.compressor);
        firstRowOfPage = rows;
        bytesOfEndedPages += page.bytes();
        page.clear();
    }

    private void endDictionary(ChunkDictionary entries, boolean holdsAll) {
        encoded.setDictionaryPage(
                page.dictionaryPage(leaf, entries.entries(), entries.size()), entries.size(), workspace.compressor);
        // Floats that are equal may differ in their bits, and an enum's dictionary has entries that do not occur.
        distinct = holdsAll && !leaf.isFloating() && conversion.categories() == null ? entries.size() : 0;
        dictionary = null;
    }

    private EncodedChunk finish() {
        if (statistics != null) {
            Statistics whole = statistics.statistics();
            encoded.setStatistics(distinct > 0 ? whole.setDistinct_count(distinct) : whole, statistics.index());
        }
        if (bloomFilter != null) {
            encoded.setBloomFilter(bloomFilter.build());
        }
        return encoded;
    }
}
