package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.source.Source;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Outside;
import io.broadhead.io.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetCorpusTest {
    private static Path corpus(String name) {
        return Outside.corpus("parquet/" + name + ".parquet");
    }

    @Test
    void everyFileReadsAsInPyarrow(@TempDir Path scratch) throws Exception {
        List<Path> files = new ArrayList<>(Outside.filesIn(Outside.corpus("parquet")));
        files.remove(corpus("int96_from_spark"));
        Map<Path, Table> tables = new LinkedHashMap<>();
        for (Path file : files) {
            Source source = DataFiles.scan(file);
            tables.put(file, Tables.read(source));
            Tables.assertSelectionsMatch(source, tables.get(file));
        }
        Path flights = Outside.corpus("flights/flights-3m.parquet");
        tables.put(flights, Tables.read(flights));
        assertThat(Outside.differences(tables, scratch)).isEmpty();
    }

    /// pyarrow overflows on the last value, so these are the times that Spark was given, in UTC.
    @Test
    void legacyTimestampsAreMicrosecondsOverSparksWholeRange() {
        assertThat(Tables.values(Tables.read(corpus("int96_from_spark")).column("a")))
                .map(String::valueOf)
                .containsExactly(
                        "2024-01-01T20:34:56.123456",
                        "2024-01-01T01:00",
                        "9999-12-31T03:00",
                        "2024-12-30T23:00",
                        "null",
                        "+290000-12-30T23:00");
    }
}
