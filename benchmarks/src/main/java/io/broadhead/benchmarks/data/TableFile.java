package io.broadhead.benchmarks.data;

import io.broadhead.DataFrame;
import io.broadhead.benchmarks.worker.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// A table, and the file that holds it, which is Parquet unless it is converted.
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

    /// The same table in another format, as DuckDB writes that.
    public TableFile in(Storage storage) throws IOException {
        if (storage == Storage.MEMORY || storage == Storage.PARQUET) {
            return this;
        }
        Path converted = file.resolveSibling(file.getFileName() + storage.ending());
        Folder.generate(converted, _ -> Storage.from(file), storage::copy);
        return new TableFile(name, converted, columns, categories);
    }
}
