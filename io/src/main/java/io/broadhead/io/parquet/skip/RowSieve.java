package io.broadhead.io.parquet.skip;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.RangeReader;
import io.broadhead.io.parquet.ReadOptions;
import io.broadhead.io.parquet.schema.FileColumns;
import io.broadhead.lazy.scan.BlockStatistics;
import io.broadhead.lazy.scan.ColumnStatistics;
import io.broadhead.lazy.scan.FieldPath;
import io.broadhead.lazy.scan.Pruning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.apache.parquet.format.RowGroup;

/// Finds the rows of a row group that could pass some conditions, and counts what it rules out.
public final class RowSieve {
    /// The rows of a group from `start` up to `end`.
    public record Rows(int start, int end) {}

    private final FileColumns columns;
    private final List<Term> conditions;
    private final ReadOptions options;
    private final long fileSize;
    private final RangeReader reader;
    private final List<RangeReader.Window> windows;

    private int byStatistics;
    private int byBloomFilters;
    private int byPageIndex;
    private long rowsByPageIndex;

    public RowSieve(
            InputFile file, FileColumns columns, List<Term> conditions, ReadOptions options, MemoryBudget memory) {
        this.columns = columns;
        this.conditions = conditions;
        this.options = options;
        this.fileSize = file.size();
        this.reader = new RangeReader(file, memory);
        this.windows = reader.open(Collections.nCopies(3, new ByteRange(0, fileSize)), false);
    }

    /// The runs of rows that are left, in order. The cheaper tests come first.
    public List<Rows> sift(RowGroup group) {
        if (options.statistics() && !Pruning.mayPass(conditions, field -> statistics(group, field))) {
            byStatistics++;
            return List.of();
        }
        if (options.bloomFilters() && !passesBloomFilters(group)) {
            byBloomFilters++;
            return List.of();
        }
        if (!options.pageIndex()) {
            return List.of(new Rows(0, (int) group.num_rows));
        }
        List<Rows> left = new PageSweep(group).run();
        byPageIndex += left.isEmpty() ? 1 : 0;
        rowsByPageIndex += group.num_rows
                - left.stream().mapToLong(rows -> rows.end - rows.start).sum();
        return left;
    }

    private ColumnStatistics statistics(RowGroup group, FieldPath field) {
        return columns.leaf(field)
                .filter(_ -> options.statistics())
                .map(leaf -> ChunkStatistics.of(leaf, group))
                .orElse(ColumnStatistics.UNKNOWN);
    }

    private boolean passesBloomFilters(RowGroup group) {
        Map<FieldPath, Optional<BloomFilter>> filters = new HashMap<>();
        Map<FieldPath, ColumnStatistics> known = new HashMap<>();
        return Pruning.mayPass(conditions, new BlockStatistics() {
            @Override
            public ColumnStatistics of(FieldPath field) {
                return columns.leaf(field)
                                .filter(leaf -> leaf.chunkIn(group).bloom_filter_offset > 0)
                                .isPresent()
                        ? known.computeIfAbsent(field, _ -> statistics(group, field))
                        : ColumnStatistics.UNKNOWN;
            }

            @Override
            public boolean mayContain(FieldPath field, Scalar value) {
                return filters.computeIfAbsent(
                                field,
                                _ -> columns.leaf(field)
                                        .flatMap(leaf ->
                                                BloomFilter.read(leaf, leaf.chunkIn(group), windows.get(0), fileSize)))
                        .map(filter -> filter.mayContain(value))
                        .orElse(true);
            }
        });
    }

    /// Columns end their pages at different rows. A verdict holds until the first of the pages that it rests on ends.
    private final class PageSweep implements BlockStatistics {
        private final RowGroup group;
        private final Map<FieldPath, Optional<PageStatistics>> indexes = new HashMap<>();
        private int start;
        private int end;

        PageSweep(RowGroup group) {
            this.group = group;
        }

        List<Rows> run() {
            List<Rows> left = new ArrayList<>();
            for (; start < group.num_rows; start = end) {
                end = (int) group.num_rows;
                if (Pruning.mayPass(conditions, this)) {
                    boolean joins = !left.isEmpty() && left.getLast().end == start;
                    left.add(new Rows(joins ? left.removeLast().start : start, end));
                }
            }
            return left;
        }

        @Override
        public ColumnStatistics of(FieldPath field) {
            Optional<PageStatistics> index = indexes.computeIfAbsent(
                    field,
                    _ -> columns.leaf(field)
                            .flatMap(leaf -> PageStatistics.read(leaf, group, windows.get(1), windows.get(2))));
            if (index.isEmpty()) {
                return ColumnStatistics.UNKNOWN;
            }
            end = Math.min(end, index.get().endOfPage(start));
            return index.get().at(start);
        }
    }

    public long bytesFetched() {
        return reader.fetched();
    }

    /// What was ruled out of so many row groups, and how.
    public String summary(int groups) {
        StringJoiner causes = new StringJoiner(", ", ": ", "").setEmptyValue("");
        BiConsumer<Integer, String> cause = (count, means) -> {
            if (count > 0) {
                causes.add(count + " by " + means);
            }
        };
        cause.accept(byStatistics, "statistics");
        cause.accept(byBloomFilters, "Bloom filters");
        cause.accept(byPageIndex, "the page index");
        return "skipped " + (byStatistics + byBloomFilters + byPageIndex) + " of " + groups + " row groups" + causes
                + (rowsByPageIndex > 0 ? "; skipped " + rowsByPageIndex + " rows by the page index" : "");
    }
}
