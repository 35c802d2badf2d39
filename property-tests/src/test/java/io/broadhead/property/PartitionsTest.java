package io.broadhead.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.PartitionOptions;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.property.run.DuckDb;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Hive partitions go both ways between DuckDB and us.
class PartitionsTest {
    private static final DataFrame ROWS = DataFrame.of(
            Series.ofLong("id", 0, 1, 2, 3, 4, 5),
            Series.of("s", DataType.STRING, "a/b", "São Paulo", null, "", "x=1%", "a+b.c"),
            Series.of("n", DataType.INT64, 1, -2, 1, null, 1, 1),
            Series.of("d", DataType.DATE, null, LocalDate.of(2024, 2, 29), null, null, null, LocalDate.EPOCH));

    @TempDir
    Path folder;

    @Test
    void duckDbReadsOurs() {
        ROWS.write(folder, PartitionOptions.by("s", "n", "d"));

        assertThat(DuckDb.frame(
                        "SELECT id, s, n, d FROM read_parquet(%s, hive_partitioning = true) ORDER BY id"
                                .formatted(DuckDb.text(folder + "/**/*.parquet")),
                        Map.of()))
                .isEqualTo(ROWS);
    }

    @Test
    void weReadDuckDbs() {
        ROWS.write(folder.resolve("t.parquet"));
        DuckDb.write("FROM " + DuckDb.text(folder + "/t.parquet"), "PARTITION_BY (s, n, d)", folder.resolve("parts"));

        assertThat(DataFrame.read(folder.resolve("parts")).sort("id")).isEqualTo(ROWS);
    }
}
