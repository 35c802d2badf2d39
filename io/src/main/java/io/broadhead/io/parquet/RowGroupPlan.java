package io.broadhead.io.parquet;

import io.broadhead.engine.source.Scan;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.ColumnStatistics;
import io.broadhead.lazy.scan.Pruning;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/// Leaves out the row groups whose statistics rule out every row, and cuts the rest into morsels.
final class RowGroupPlan {
    private static final int LEAST_CUT_ROWS = 1 << 17;
    private static final int MOST_CUT_ROWS = 1 << 20;
    private static final int MORSELS_PER_CORE = 4;

    /// A morsel, which starts `offset` rows into its row group.
    record Part(RowGroup group, int offset, Scan.Morsel morsel) {}

    private final List<Part> parts = new ArrayList<>();
    private final int groups;
    private int skipped;

    RowGroupPlan(Footer footer, List<Term> hints) {
        this.groups = footer.rowGroups().size();
        long morselRows = morselRows(footer.rows());
        long firstRow = 0;
        for (RowGroup group : footer.rowGroups()) {
            if (group.num_rows > 0 && Pruning.mayPass(hints, name -> statistics(footer, group, name))) {
                cut(group, firstRow, Math.max(1, group.num_rows / morselRows));
            } else {
                skipped++;
            }
            firstRow += group.num_rows;
        }
    }

    /// Each cut costs a second decoding of a dictionary and a page, so there are only enough to keep all
    /// cores busy.
    private static long morselRows(long rows) {
        int morsels = MORSELS_PER_CORE * Runtime.getRuntime().availableProcessors();
        return Long.getLong("broadhead.test.morselRows", Math.clamp(rows / morsels, LEAST_CUT_ROWS, MOST_CUT_ROWS));
    }

    private static ColumnStatistics statistics(Footer footer, RowGroup group, String name) {
        Leaf leaf = footer.columns().leaf(name);
        return ChunkStatistics.of(leaf, leaf.chunkIn(group));
    }

    private void cut(RowGroup group, long firstRow, long pieces) {
        for (long piece = 0; piece < pieces; piece++) {
            long from = group.num_rows * piece / pieces;
            long to = group.num_rows * (piece + 1) / pieces;
            parts.add(new Part(group, (int) from, new Scan.Morsel(firstRow + from, to - from)));
        }
    }

    List<Part> parts() {
        return parts;
    }

    String summary() {
        return "skipped " + skipped + " of " + groups + " row groups";
    }
}
