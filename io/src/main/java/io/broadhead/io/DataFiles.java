package io.broadhead.io;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.query.Feed;
import io.broadhead.engine.query.Settings;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Source;
import io.broadhead.io.bytes.OutputFiles;
import io.broadhead.io.dataset.DatasetSettings;
import io.broadhead.io.dataset.DatasetSource;
import io.broadhead.io.dataset.Listing;
import io.broadhead.io.format.Format;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/// The way in and out for files. Every failure is a `FileException` that names the file and the cause.
public final class DataFiles {
    private DataFiles() {}

    /// Opens a file, a folder or a glob, in the format that first bytes or names show. Only schemas are read.
    public static Source scan(Path path) {
        return scan(path, DatasetSettings.DEFAULTS);
    }

    public static Source scan(Path path, Format format) {
        return scan(path, DatasetSettings.DEFAULTS.withFormat(format));
    }

    public static Source scan(Path path, DatasetSettings settings) {
        if (!settings.changesOneFile() && !Listing.isDataset(path)) {
            return (settings.format() == null ? FileFormat.toRead(path).format() : settings.format()).scan(path);
        }
        Context context = Settings.defaults().newContext();
        try (MemoryBudget _ = context.memory()) {
            return DatasetSource.of(
                    path, settings, file -> FileFormat.toReadAmongMany(file).format(), context);
        }
    }

    /// The format that a name shows, with its usual options.
    public static Format formatToWrite(Path path) {
        return FileFormat.toWrite(path).format();
    }

    public static void write(Table table, Path path) {
        write(table, path, formatToWrite(path));
    }

    public static void write(Table table, Path path, Format format) {
        write(Feed.of(table), path, format);
    }

    /// An existing file is replaced at once or not at all.
    public static void write(Feed feed, Path path, Format format) {
        OutputFiles.replace(path, out -> encode(feed, format, path, out));
    }

    /// Flushes `out`, and leaves it open.
    public static void write(Table table, OutputStream out, Format format) {
        OutputFiles.guard("the stream", () -> {
            encode(Feed.of(table), format, Path.of("stream" + format.ending()), out);
            out.flush();
        });
    }

    private static void encode(Feed feed, Format format, Path name, OutputStream out) throws IOException {
        Context context = feed.newContext();
        try (MemoryBudget _ = context.memory()) {
            format.write(feed, name, out, context);
        }
    }
}
