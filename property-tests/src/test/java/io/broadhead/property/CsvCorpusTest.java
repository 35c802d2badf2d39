package io.broadhead.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.broadhead.CsvOptions;
import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.property.run.Pyarrow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/// Public CSV files read as their publishers or pyarrow say.
class CsvCorpusTest {
    private static List<Path> filesIn(String name) throws IOException {
        String corpus = System.getProperty("broadhead.corpus", "");
        Assumptions.assumeTrue(!corpus.isEmpty(), "broadhead.corpus is not set");
        try (Stream<Path> files = Files.list(Path.of(corpus, name))) {
            return files.filter(file -> file.toString().endsWith(".csv")).toList();
        }
    }

    @Test
    void theSpectrumReadsAsItsJsonSays() throws IOException {
        assertThat(filesIn("csv")).hasSize(11).allSatisfy(file -> {
            List<Map<String, String>> expected = new ObjectMapper()
                    .readValue(
                            Path.of(file.toString().replaceFirst("csv$", "json"))
                                    .toFile(),
                            new TypeReference<>() {});
            for (int chunk = 1; chunk <= Files.size(file); chunk += 3) {
                DataFrame read = DataFrame.readCsv(
                        file, CsvOptions.defaults().withInference(false).withChunkBytes(chunk));
                assertThat(read.schema().names())
                        .containsExactlyElementsOf(expected.getFirst().keySet());
                for (Series column : read.columns()) {
                    assertThat(column.toList())
                            .isEqualTo(expected.stream()
                                    .map(row -> row.get(column.name()))
                                    .toList());
                }
            }
        });
    }

    @Test
    void theFlightsReadAsInPyarrow() throws IOException {
        String nulls = "{\"convert\":{\"null_values\":[\"\"],\"strings_can_be_null\":true}}";
        assertThat(filesIn("flights"))
                .hasSize(3)
                .allSatisfy(file -> assertThat(DataFrame.read(file))
                        .isEqualTo(Pyarrow.readCsv(Files.readAllBytes(file), nulls, DataFrame.of(List.of()))));
    }
}
