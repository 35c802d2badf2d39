package io.broadhead;

import io.broadhead.engine.query.Feed;
import java.nio.file.Path;

/// How a frame is written: as one file of a format, or as a folder of partitions.
public abstract sealed class OutputOptions permits FormatOptions, PartitionOptions {
    OutputOptions() {}

    abstract void write(Feed feed, Path path);
}
