package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/// Mistakes that other Parquet readers have made by trusting statistics too far.
class ParquetDefectsTest {
    @TempDir
    Path folder;

    private Path write(Series column) {
        ParquetWriteOptions plain = ParquetWriteOptions.defaults()
                .withCompression(ParquetWriteOptions.Compression.NONE)
                .withDictionaries(false)
                .withChecksums(false);
        DataFrame.of(column).write(folder.resolve("t.parquet"), plain);
        return folder.resolve("t.parquet");
    }

    private static Object bound(Path file, String name) {
        return ParquetMetadata.read(file).chunks().column(name).get(0);
    }

    /// Other writers leave NaN out of the bounds, and ours then gives none. So the NaN is put in afterwards.
    @Test
    void aNanBetweenEqualBoundsDiffersFromThem() throws IOException {
        Path file = write(Series.ofDouble("x", 4, 4, 4));
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int first = IntStream.range(0, bytes.limit())
                .filter(at -> bytes.getDouble(at) == 4 && bytes.getDouble(at + Double.BYTES) == 4)
                .findFirst()
                .orElseThrow();
        Files.write(file, bytes.putDouble(first + Double.BYTES, Double.NaN).array());
        assertThat(bound(file, "min")).isNotNull().isEqualTo(bound(file, "max"));

        assertThat(LazyFrame.scan(file)
                        .filter(col("x").ne(4))
                        .collect()
                        .column("x")
                        .toList())
                .containsExactly(Double.NaN);
    }

    @Test
    void theGreatestStringIsNotTakenFromABoundThatWasCut() {
        String start = "warehouse-north-".repeat(20);
        Path file = write(Series.ofString("s", start + 1, start + 2));
        assertThat((String) bound(file, "max")).startsWith("warehouse").hasSizeLessThan(start.length());

        assertThat(LazyFrame.scan(file).select(col("s").max()).collect().item().asString())
                .isEqualTo(start + 2);
    }

    @Test
    @EnabledIfSystemProperty(named = "broadhead.corpus", matches = ".+")
    void theLateLongFlightsLeaveFromAsManyAirportsAsInPyarrow() {
        assertThat(LazyFrame.scan(Path.of(System.getProperty("broadhead.corpus"), "flights", "flights-3m.parquet"))
                        .filter(col("delay").gt(15).and(col("distance").ge(500)))
                        .groupBy("origin")
                        .collect()
                        .height())
                .isEqualTo(146);
    }
}
