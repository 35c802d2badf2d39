package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Vec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// Collects the statistics of a chunk, and those of its pages as a column index.
final class StatisticsBuilder {
    private static final ByteBuffer NO_BOUND = ByteBuffer.allocate(0);

    private final @Nullable SortOrder order;
    private final boolean floating;
    private final ColumnIndex index =
            new ColumnIndex(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), BoundaryOrder.UNORDERED);
    private @Nullable Range page;
    private @Nullable Range chunk;
    private @Nullable Range lastBounds;
    private long nulls;
    private boolean ascending = true;
    private boolean descending = true;
    private boolean everyPageBounded = true;

    StatisticsBuilder(WrittenLeaf leaf) {
        this.order = SortOrder.of(leaf);
        this.floating = leaf.isFloating();
    }

    /// Notes values of the current page. It makes no difference how often one is given.
    void add(Vec stored, int count) {
        if (order != null && count > 0) {
            page = order.rangeOf(stored, count).with(page);
        }
    }

    void endPage(int entries, int values) {
        nulls += entries - values;
        index.addToNull_pages(values == 0);
        index.addToNull_counts(entries - values);
        if (order != null && page != null && order.bounds(page) instanceof Range bounds) {
            index.addToMin_values(ByteBuffer.wrap(order.plain(bounds.least())));
            index.addToMax_values(ByteBuffer.wrap(order.plain(bounds.greatest())));
            ascending &= lastBounds == null || lastBounds.precedes(bounds);
            descending &= lastBounds == null || bounds.precedes(lastBounds);
            lastBounds = bounds;
        } else {
            index.addToMin_values(NO_BOUND);
            index.addToMax_values(NO_BOUND);
            everyPageBounded &= values == 0;
        }
        chunk = page == null ? chunk : page.with(chunk);
        page = null;
    }

    Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (order != null && chunk != null && order.bounds(chunk) instanceof Range bounds) {
            statistics
                    .setMin_value(order.plain(bounds.least()))
                    .setMax_value(order.plain(bounds.greatest()))
                    .setIs_min_value_exact(chunk.least().length <= SortOrder.MOST_BYTES)
                    .setIs_max_value_exact(chunk.greatest().length <= SortOrder.MOST_BYTES);
            if (floating) {
                statistics.setNan_count(0);
            }
        }
        return statistics;
    }

    /// Null if a page has values and no bounds, which an index cannot say.
    @Nullable
    ColumnIndex index() {
        if (order == null || !everyPageBounded) {
            return null;
        }
        if (floating) {
            index.setNan_counts(Collections.nCopies(index.null_pages.size(), 0L));
        }
        return index.setBoundary_order(
                ascending ? BoundaryOrder.ASCENDING : descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED);
    }
}
