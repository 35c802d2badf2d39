package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.FileException;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Outside;
import io.broadhead.io.Tables;
import io.broadhead.io.bytes.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetCorpusTest {
    private static Path corpus(String name) {
        return Outside.corpus("parquet/" + name + ".parquet");
    }

    @Test
    void everyFlatColumnReadsAsInPyarrow(@TempDir Path scratch) throws Exception {
        List<Path> files = new ArrayList<>(Outside.filesIn(Outside.corpus("parquet")));
        files.remove(corpus("int96_from_spark"));
        Map<Path, Table> tables = new LinkedHashMap<>();
        for (Path file : files) {
            Source source = DataFiles.scanParquet(file, readableColumns(file));
            tables.put(file, Tables.read(source));
            Tables.assertSelectionsMatch(source, tables.get(file));
        }
        Path flights = Outside.corpus("flights/flights-3m.parquet");
        tables.put(flights, Tables.read(flights));
        assertThat(Outside.differences(tables, scratch)).isEmpty();
    }

    private static List<String> readableColumns(Path path) throws IOException {
        List<String> readable = new ArrayList<>();
        try (InputFile file = InputFile.open(path)) {
            for (String name : Footer.read(file).columns().names()) {
                try {
                    readable.addAll(
                            DataFiles.scanParquet(path, List.of(name)).schema().names());
                } catch (FileException e) {
                    assertThat(e).hasMessageContainingAll(name, "which is not read yet");
                }
            }
        }
        return readable;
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

    @ParameterizedTest
    @CsvSource({
        "nested_lists.snappy, LIST",
        "nested_maps.snappy, MAP",
        "nested_structs.rust, STRUCT",
        "repeated_primitive_no_list, LIST",
        "float16_zeros_and_nans, FLOAT16",
        "fixed_length_byte_array, binary (FIXED_LEN_BYTE_ARRAY)"
    })
    void aTypeThatIsNotReadIsRefusedByName(String name, String type) {
        Path file = corpus(name);
        assertThatThrownBy(() -> DataFiles.scan(file))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll(name, "has the type " + type + ", which is not read yet");
    }
}
