package io.broadhead.io.format;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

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
}
