package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Table;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Outside;
import io.broadhead.io.Tables;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriterOptionsTest {
    @Test
    void everyTypeReadsAsInPyarrowUnderEachOfItsOptions(@TempDir Path folder) throws Exception {
        assertThat(Outside.pyarrow("options", List.of(folder))).isEmpty();
        Map<Path, Table> tables = new LinkedHashMap<>();
        for (Path file : Outside.filesIn(folder)) {
            tables.put(file, Tables.read(file));
        }

        assertThat(tables).hasSize(11);
        assertThat(Outside.differences(tables, folder)).isEmpty();
        System.setProperty("broadhead.test.morselRows", "700");
        try {
            for (String name : List.of("indexed", "fallback", "delta", "long")) {
                Path file = folder.resolve(name + ".parquet");
                Tables.assertSelectionsMatch(DataFiles.scan(file), tables.get(file));
            }
        } finally {
            System.clearProperty("broadhead.test.morselRows");
        }
    }
}
