package io.broadhead.benchmarks.worker;

import io.broadhead.benchmarks.data.Folder;
import java.nio.file.Path;
import java.util.List;

/// Where a query finds its rows: in the engine's own tables, loaded before the clock starts, or in a file of some
/// format that each run opens anew.
public enum Storage {
    MEMORY("", "", ""),
    PARQUET(".parquet", "read_parquet(%s)", "FORMAT parquet, COMPRESSION zstd"),
    CSV(".csv", "read_csv(%s)", "FORMAT csv"),
    /// Left to itself, DuckDB takes a wide row for one map, and samples for longer than it reads.
    NDJSON(".ndjson", "read_ndjson(%s, map_inference_threshold = -1, sample_size = 100)", "FORMAT json");

    public static final List<Storage> FORMATS = List.of(values()).subList(1, values().length);

    private final String ending;
    private final String reader;
    private final String copyOptions;

    Storage(String ending, String reader, String copyOptions) {
        this.ending = ending;
        this.reader = reader;
        this.copyOptions = copyOptions;
    }

    public static Storage of(Path file) {
        return FORMATS.stream()
                .filter(format -> file.toString().endsWith(format.ending))
                .findFirst()
                .orElseThrow();
    }

    public String ending() {
        return ending;
    }

    /// DuckDB's query for all rows of a file.
    public static String from(Path file) {
        return "FROM " + of(file).reader.formatted(Folder.quote(file));
    }

    /// DuckDB's statement that writes a query's rows in this format.
    public String copy(String query, Path file) {
        return "COPY (%s) TO %s (%s)".formatted(query, Folder.quote(file), copyOptions);
    }
}
