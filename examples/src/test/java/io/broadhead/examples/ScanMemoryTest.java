package io.broadhead.examples;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.CsvOptions;
import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Scans text of eight times the heap in a JVM of its own, so that memory which no budget counts shows too.
class ScanMemoryTest {
    private static final int HEAP_MIB = 24;
    private static final int PIECE_ROWS = 4096;
    private static final int ROW_BYTES = 256;
    private static final int FEW_PIECES = 16;
    private static final int MANY_PIECES = 8 * HEAP_MIB;
    private static final CsvOptions NO_HEADER = CsvOptions.defaults().withHeader(false);

    /// Prints the sum of each file that it is given, and after each the most KiB that have been resident, if known.
    static final class Program {
        private Program() {}

        static void main(String[] arguments) throws IOException {
            for (String file : List.of(arguments)) {
                try (InputStream in = Files.newInputStream(Path.of(file))) {
                    LazyFrame scan = file.endsWith(".stream")
                            ? LazyFrame.scanCsv(in, NO_HEADER)
                            : LazyFrame.scanCsv(file, NO_HEADER);
                    DataFrame sum = scan.filter(col("f1").ne("y"))
                            .select(col("f0").sum())
                            .collect(QueryOptions.defaults().withThreads(2).withMemoryLimit(16 << 20));
                    System.out.println(sum.column("f0").get(0) + " " + peak());
                }
            }
        }

        private static String peak() throws IOException {
            Path status = Path.of("/proc/self/status");
            return Files.exists(status) ? Files.readString(status).replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1") : "0";
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".csv", ".csv.gz", ".csv.zst", ".stream"})
    void anAggregateOfCsvTakesNoMoreMemoryForALargerFile(String ending, @TempDir Path folder)
            throws IOException, InterruptedException {
        Path piece = folder.resolve("piece" + ending);
        DataFrame.parseCsv(("7," + "x".repeat(ROW_BYTES - 3) + "\n").repeat(PIECE_ROWS), NO_HEADER)
                .writeCsv(piece, NO_HEADER);

        Launch launch = Launch.java(
                folder,
                List.of(
                        "--enable-native-access=ALL-UNNAMED",
                        "-Xmx" + HEAP_MIB + "m",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        Launch.CLASS_PATH),
                Program.class.getName(),
                repeated(piece, FEW_PIECES),
                repeated(piece, MANY_PIECES));

        assertThat(launch.err()).isEmpty();
        long[] printed = launch.out()
                .lines()
                .flatMap(line -> Stream.of(line.split(" ")))
                .mapToLong(Long::parseLong)
                .toArray();
        assertThat(printed[0]).isEqualTo(7L * PIECE_ROWS * FEW_PIECES);
        assertThat(printed[2]).isEqualTo(7L * PIECE_ROWS * MANY_PIECES);
        assertThat((printed[3] - printed[1]) >> 10).as("MiB more").isLessThan(MANY_PIECES / 2);
        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }

    private static String repeated(Path piece, int times) throws IOException {
        Path file = piece.resolveSibling(times + "-" + piece.getFileName());
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int i = 0; i < times; i++) {
                Files.copy(piece, out);
            }
        }
        return file.toString();
    }
}
