package io.broadhead.io.parquet;

import io.broadhead.engine.source.Scan;
import io.broadhead.io.parquet.skip.RowSieve;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/// The rows of a file that a filter leaves worth reading, cut into morsels.
final class ScanPlan {
    private static final int LEAST_CUT_ROWS = 1 << 17;
    private static final int MOST_CUT_ROWS = 1 << 20;
    private static final int MORSELS_PER_CORE = 4;

    /// A morsel, which starts `offset` rows into its row group.
    ///
    /// @param inFull whether it is all of that group
    record Part(RowGroup group, int offset, Scan.Morsel morsel, boolean inFull) {
        /// The row of the file with which its group starts.
        long groupStart() {
            return morsel.firstRow() - offset;
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final String summary;
    private final long bytesFetched;

    ScanPlan(List<RowGroup> groups, RowSieve sieve) {
        long morselRows = morselRows(Footer.rows(groups));
        long firstRow = 0;
        for (RowGroup group : groups) {
            for (RowSieve.Rows rows : group.num_rows == 0 ? List.<RowSieve.Rows>of() : sieve.sift(group)) {
                cut(group, firstRow, rows, morselRows);
            }
            firstRow += group.num_rows;
        }
        this.summary = sieve.summary(groups.size());
        this.bytesFetched = sieve.bytesFetched();
    }

    /// Each cut costs a second decoding of a dictionary and a page, so there are only enough to keep all cores busy.
    private static long morselRows(long rows) {
        int morsels = MORSELS_PER_CORE * Runtime.getRuntime().availableProcessors();
        return Long.getLong("broadhead.test.morselRows", Math.clamp(rows / morsels, LEAST_CUT_ROWS, MOST_CUT_ROWS));
    }

    private void cut(RowGroup group, long firstRow, RowSieve.Rows rows, long morselRows) {
        long length = (long) rows.end() - rows.start();
        long pieces = Math.max(1, length / morselRows);
        for (long piece = 0; piece < pieces; piece++) {
            long from = rows.start() + length * piece / pieces;
            long to = rows.start() + length * (piece + 1) / pieces;
            parts.add(new Part(
                    group, (int) from, new Scan.Morsel(firstRow + from, to - from), to - from == group.num_rows));
        }
    }

    List<Part> parts() {
        return parts;
    }

    String summary() {
        return summary;
    }

    /// The bytes of indexes and Bloom filters that it took.
    long bytesFetched() {
        return bytesFetched;
    }
}
