package io.broadhead.io.format;

import io.broadhead.engine.column.Table;
import java.io.IOException;

/// Writes one table piece by piece. It is called by one thread at a time, and spreads its own work over threads.
public interface TableWriter extends AutoCloseable {
    /// Adds any number of rows, perhaps none. The writer may hold them until it has enough for a block of its format.
    void append(Table rows) throws IOException;

    /// Writes the rows that are held, and whatever ends the table.
    void finish() throws IOException;

    /// Gives back the writer's memory, whether or not it has finished. It writes nothing.
    @Override
    default void close() {}
}
