package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A query that fits its memory limit on the CPU also fits it when it asks for a GPU.
class MemoryLimitTest {
    private static final int ROWS = 2_000_000;
    private static final DataFrame NUMBERS = Series.intRange("x", 0, ROWS, 1).toFrame();

    /// Half of what the numbers take.
    private static final QueryOptions LIMITED = Parity.GPU.withMemoryLimit(ROWS * Long.BYTES / 2);

    @TempDir
    Path folder;

    @BeforeEach
    void needADevice() {
        Parity.assumeADevice();
    }

    @Test
    void aSinkStreamsRowsThatAreTooManyToHold() {
        Path file = folder.resolve("doubled.arrow");
        NUMBERS.lazy().filter(col("x").gt(0)).select(col("x").mul(2)).sink(file, LIMITED);

        assertThat(DataFrame.read(file).column("x")).isEqualTo(Series.intRange("x", 2, 2L * ROWS, 2));
    }

    @Test
    void aProfileSaysWhyTheCpuTookOver() {
        Path file = folder.resolve("numbers.csv");
        NUMBERS.write(file);
        Profile profile = LazyFrame.scan(file).select(col("x").sum()).profile(LIMITED);

        assertThat(profile.result().column("x").toLongArray()).containsExactly(ROWS * (ROWS - 1L) / 2);
        assertThat(profile.operators().getLast().description())
                .contains("the CPU ran the whole query again", "memory limit");
    }
}
