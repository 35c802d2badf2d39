package io.broadhead.io.format;

import io.broadhead.engine.query.Feed;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/// A file format with its options. Folders, partitions, streaming and atomic replacement are built on this alone.
public interface Format {
    /// What plans and messages call it, such as `Parquet`.
    String name();

    /// The ending of the files that a partitioned write makes, with its dot.
    String ending();

    /// One file, on any file system. Only its schema is read, and it is open only while a query reads it.
    Source scan(Path file);

    /// Starts a table, and refuses any column that the format cannot hold.
    ///
    /// @param file the name that the bytes will have, which may show a compression or a dialect
    /// @param out is neither flushed nor closed
    /// @param context the threads and the memory that the writer may use
    TableWriter newWriter(Schema schema, Path file, OutputStream out, Context context) throws IOException;

    /// Whether its files are text, whose rows cannot be counted without reading them, and which may be empty.
    default boolean isText() {
        return false;
    }

    /// This format parsing some columns as given types, if its values have none of their own.
    default Optional<Format> withTypes(Schema types) {
        return Optional.empty();
    }

    /// Writes all of a feed's rows, as [#newWriter] says.
    default void write(Feed feed, Path file, OutputStream out, Context context) throws IOException {
        try (TableWriter writer = newWriter(feed.schema(), file, out, context)) {
            feed.pour(context, rows -> {
                try {
                    writer.append(rows);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            writer.finish();
        }
    }
}
