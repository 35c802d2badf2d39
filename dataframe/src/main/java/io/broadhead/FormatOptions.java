package io.broadhead;

import io.broadhead.engine.query.Feed;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.io.DataFiles;
import io.broadhead.io.format.Format;
import java.nio.file.Path;

/// The options of one file format. Given to a scan or a write, they also choose that format, whatever a file is called.
public abstract sealed class FormatOptions extends OutputOptions
        permits CsvOptions, IpcOptions, JsonOptions, ParquetOptions, ParquetWriteOptions {
    private static final int MOST_CHUNK_BYTES = 256 << 20;

    FormatOptions() {}

    abstract Format format();

    @Override
    final void write(Feed feed, Path file) {
        DataFiles.write(feed, file, format());
    }

    static long atLeast(long least, long value, String option) {
        if (value < least) {
            throw new InvalidQueryException(option + " needs at least " + least + ", not " + value);
        }
        return value;
    }

    static int chunkBytes(int bytes) {
        return (int) Math.min(atLeast(1, bytes, "withChunkBytes"), MOST_CHUNK_BYTES);
    }
}
