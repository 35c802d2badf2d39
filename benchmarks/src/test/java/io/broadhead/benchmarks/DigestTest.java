package io.broadhead.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.benchmarks.worker.BroadheadWorker;
import io.broadhead.benchmarks.worker.Digest;
import java.util.List;
import org.junit.jupiter.api.Test;

class DigestTest {
    private static DataFrame frame(long[] keys, String... names) {
        return DataFrame.of(Series.ofLong("key", keys), Series.ofString("name", names));
    }

    private final DataFrame original = frame(new long[] {1, 2, 3}, "id10", "id20", null);

    @Test
    void itCountsRowsAndSumsEachColumn() {
        assertThat(BroadheadWorker.rowsOf(Digest.of(original, false)))
                .containsExactly(List.of("3", "3", "6", "14", "2", "30", "50"));
    }

    @Test
    void valuesInTheWrongRowsChangeIt() {
        assertThat(Digest.of(frame(new long[] {1, 2, 3}, "id20", "id10", null), false))
                .isNotEqualTo(Digest.of(original, false));
    }

    @Test
    void theOrderOfRowsChangesItOnlyWhereOrderCounts() {
        DataFrame reversed = frame(new long[] {3, 2, 1}, null, "id20", "id10");
        assertThat(Digest.of(reversed, false)).isEqualTo(Digest.of(original, false));
        assertThat(Digest.of(reversed, true)).isNotEqualTo(Digest.of(original, true));
    }
}
