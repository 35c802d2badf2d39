package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.property.device.Loads.series;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetWriteOptions;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Parquet scans that are larger than the device.
class ParquetPiecesTest {
    private static final int ROWS = 40_000;
    private static final int GROUP_ROWS = 500;

    @TempDir
    static Path folder;

    private static Path file() {
        return folder.resolve("rows.parquet");
    }

    @BeforeAll
    static void write() {
        DataFrame.of(
                        series("id", DataType.INT64, ROWS, i -> i),
                        series("turn", DataType.INT64, ROWS, i -> i % 7 == 0 ? null : i % 100),
                        series("text", DataType.STRING, ROWS, "%0150d"::formatted),
                        series("stops", DataType.list(DataType.INT32), ROWS, i -> Collections.nCopies(i % 3, i)))
                .writeParquet(file(), ParquetWriteOptions.defaults().withRowGroupRows(GROUP_ROWS));
    }

    @AfterEach
    void restore() {
        Poses.restore();
    }

    /// The profile on a device of 256 KiB, whose rows are the CPU's.
    private static String profile(String pose, LazyFrame query, QueryOptions options) {
        var _ = Poses.open(pose + " memory=" + (256 << 10));
        System.clearProperty("broadhead.device");
        List<Profile> profiles = new ArrayList<>();
        Outcome rows = Broadhead.run(new Conditions(0, 0, GROUP_ROWS, false, Conditions.Stress.POISON), () -> {
            profiles.add(query.profile(options));
            return profiles.getFirst().result();
        });
        assertThat(rows).isEqualTo(Outcome.Done.of(query.collect(Broadhead.CPU)));
        return profiles.getFirst().toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "discrete"})
    void eachPageIsDecodedInOnePiece(String pose) {
        LazyFrame query = LazyFrame.scan(file()).filter(col("turn").lt(60));
        assertThat(profile(pose, query, Parity.GPU))
                .contains("40,000 rows", "decoded 320 pages", "the GPU decoded 3 of 4 columns")
                .containsPattern("in \\d+ pieces");

        assertThat(profile(
                        pose,
                        LazyFrame.scan(file())
                                .filter(col("turn").lt(60).and(col("id").lt(0))),
                        Parity.GPU))
                .contains("decoded 0 pages", "the GPU decoded 3 of 4 columns");
    }

    /// The text alone has 6 MB.
    @Test
    void theHostHoldsOnlyThePagesOfAPieceAndThoseThatTheResultKeeps() {
        QueryOptions limited = Parity.GPU.withMemoryLimit(4 << 20).withThreads(1);
        LazyFrame scan = LazyFrame.scan(file()).select("turn", "text");

        assertThat(profile("discrete", scan.filter(col("turn").eq(1)), limited))
                .contains("the GPU decoded 2 of 2 columns");
        assertThatThrownBy(() -> profile("discrete", scan.filter(col("turn").lt(100)), limited))
                .isInstanceOf(LimitException.class);
    }
}
