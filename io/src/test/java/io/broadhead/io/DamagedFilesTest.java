package io.broadhead.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.LimitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class DamagedFilesTest {
    private static final Table TABLE = Tables.random(
            List.of(
                    DataType.BOOLEAN,
                    DataType.INT16,
                    DataType.dictionary(DataType.STRING),
                    DataType.STRING,
                    DataType.decimal(20, 2)),
            45);
    private static final boolean FULL = "full".equals(System.getProperty("broadhead.depth"));

    @TempDir
    Path folder;

    private byte[] written(String name) throws IOException {
        DataFiles.write(TABLE, folder.resolve(name));
        return Files.readAllBytes(folder.resolve(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow", "t.arrows"})
    void aFileCutAnywhereIsRefusedAsTruncated(String name) throws IOException {
        byte[] whole = written(name);
        for (int length = 8; length < whole.length; length += FULL || length > whole.length - 20 ? 1 : 7) {
            Path cut = Files.write(folder.resolve(name), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Tables.read(cut))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("truncated");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow", "t.arrows"})
    void aChangedByteIsRefusedOrLeavesEveryRow(String name) throws IOException {
        assertThat(damage(written(name), name, FULL ? 50_000 : 2000)).isPositive();
    }

    /// These have no checksums and no compression, so the damage reaches the decoders.
    @ParameterizedTest
    @ValueSource(
            strings = {
                "delta_encoding_optional_column",
                "delta_binary_packed",
                "byte_array_decimal",
                "int32_with_null_pages",
                "sort_columns",
                "nullable.impala",
                "repeated_no_annotation",
                "old_list_structure"
            })
    void aChangedByteInAnotherWritersFileIsRefusedOrLeavesEveryRow(String name) throws IOException {
        byte[] whole = Files.readAllBytes(Outside.corpus("parquet/" + name + ".parquet"));
        assertThat(damage(whole, "t.parquet", FULL ? 4000 : 100)).isPositive();
    }

    @Test
    void aChangedByteInNestedParquetIsRefusedOrLeavesEveryRow() throws Exception {
        Path file = folder.resolve("nested.parquet");
        assertThat(Outside.pyarrow("small", List.of(file))).isEmpty();

        assertThat(damage(Files.readAllBytes(file), "t.parquet", FULL ? 10_000 : 300))
                .isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "union",
                "run_end_encoded",
                "map",
                "nested",
                "nested_dictionary",
                "extension",
                "binary_view",
                "interval",
                "null"
            })
    void aChangedByteInAnyArrowTypeIsRefusedOrLeavesEveryRow(String name) throws IOException {
        byte[] whole = Files.readAllBytes(Outside.corpus("ipc/cpp-21.0.0/generated_" + name + ".arrow_file"));
        assertThat(damage(whole, "t.arrow", FULL ? 10_000 : 200)).isPositive();
    }

    /// Gives how many of the damaged copies were refused.
    private int damage(byte[] whole, String name, int copies) throws IOException {
        long rows = Tables.read(Files.write(folder.resolve(name), whole)).rows();
        Random random = new Random(1);
        int refused = 0;
        for (int copy = 0; copy < copies; copy++) {
            byte[] bytes = whole.clone();
            int at = random.nextInt(bytes.length);
            bytes[at] = (byte) (random.nextBoolean() ? bytes[at] ^ 1 << random.nextInt(8) : random.nextInt(3) - 1);
            try {
                Table table = Tables.read(Files.write(folder.resolve(name), bytes, StandardOpenOption.WRITE));
                assertThat(table.rows()).as("rows after damage at %d", at).isEqualTo(rows);
            } catch (FileException | LimitException _) {
                refused++;
            }
        }
        return refused;
    }

    @Test
    void aSecondStreamInAFileIsNotDroppedInSilence() throws IOException {
        Path file = Files.write(folder.resolve("t.arrows"), written("t.arrows"), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Tables.read(file))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("goes on after its end-of-stream marker");
    }

    @Test
    void aFileThatShrinksDuringAQueryFailsIt() throws IOException {
        byte[] whole = written("t.parquet");
        Source source = DataFiles.scan(folder.resolve("t.parquet"));
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            Files.write(folder.resolve("t.parquet"), Arrays.copyOf(whole, 10));
            Scan.Reader reader = scan.newReader();
            reader.seek(0);
            assertThatThrownBy(() -> reader.load(0, null, reader.next()))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("cut short");
        }
    }
}
