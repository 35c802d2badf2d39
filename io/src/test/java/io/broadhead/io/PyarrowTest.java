package io.broadhead.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.io.ipc.IpcStreams;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PyarrowTest {
    @TempDir
    Path folder;

    @Test
    void readsWhatPyarrowWritesInEveryEncoding() throws Exception {
        assertThat(Outside.pyarrow("generate", List.of(folder))).isEmpty();
        Map<Path, Table> tables = new LinkedHashMap<>();
        for (Path file : Outside.filesIn(folder)) {
            Table table = Tables.read(file);
            tables.put(file, table);
            Tables.assertSelectionsMatch(DataFiles.scan(file), table);
            if (file.toString().endsWith(".arrows")) {
                Tables.assertSame(IpcStreams.read(new ByteArrayInputStream(Files.readAllBytes(file))), table);
            }
        }
        assertThat(tables).hasSize(23);
        assertThat(Outside.differences(tables, folder)).isEmpty();
    }

    @Test
    void pyarrowReadsWhatIsWritten() throws Exception {
        Map<Path, Table> tables = new LinkedHashMap<>();
        for (int rows : new int[] {0, 1, 20_000}) {
            for (String format : List.of(".parquet", ".arrow")) {
                tables.put(folder.resolve(rows + format), Tables.random(Tables.TYPES, rows));
            }
        }
        tables.put(folder.resolve("groups.parquet"), Tables.random(List.of(DataType.INT32), 300_000));
        tables.put(folder.resolve("nulls.parquet"), Tables.of(DataType.STRING, null, null));
        tables.forEach((path, table) -> DataFiles.write(table, path));

        assertThat(Outside.differences(tables, folder)).isEmpty();
        assertThat(Outside.pyarrow("statistics", List.of(folder.resolve("20000.parquet"))))
                .isEmpty();
    }

    @Test
    void theComparisonSeesTheSignOfZero() throws Exception {
        Path file = folder.resolve("zero.parquet");
        DataFiles.write(Tables.of(DataType.FLOAT64, 0.0), file);
        assertThat(Outside.differences(Map.of(file, Tables.of(DataType.FLOAT64, -0.0)), folder))
                .containsExactly(file + ": x has other values");
    }
}
