package io.broadhead.benchmarks.data;

import io.broadhead.DataFrame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// A table, and the Parquet file that holds it.
///
/// @param columns those that every engine holds in memory, or none for all
/// @param categories the strings among them that are keys, which every engine holds in its encoded form
public record TableFile(String name, Path file, List<String> columns, List<String> categories) {
    public TableFile keeping(List<String> kept) {
        return new TableFile(
                name, file, kept, categories.stream().filter(kept::contains).toList());
    }

    /// The same table in a file that Broadhead wrote.
    public TableFile rewritten() {
        Path ours = file.resolveSibling(name + "-broadhead.parquet");
        if (!Files.exists(ours)) {
            DataFrame.read(file).write(ours);
        }
        return new TableFile(name, ours, columns, categories);
    }
}
