package io.broadhead.io;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.FileException;
import io.broadhead.io.bytes.SystemErrors;
import io.broadhead.io.format.Format;
import io.broadhead.io.format.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/// The way in and out for files. Every failure is a [FileException] that names the file and the cause.
public final class DataFiles {
    private DataFiles() {}

    /// Opens a file of the format that its first bytes show, or else its name. Only its schema is read.
    public static Source scan(Path path) {
        return scan(path, FileFormat.toRead(path).format());
    }

    public static Source scan(Path path, Format format) {
        return format.scan(path);
    }

    /// Writes in the format that the name shows. An existing file is replaced at once or not at all.
    public static void write(Table table, Path path) {
        write(table, path, FileFormat.toWrite(path).format());
    }

    public static void write(Table table, Path path, Format format) {
        AtomicFiles.replace(path, out -> encode(table, format, path, out));
    }

    /// Flushes `out`, and leaves it open.
    public static void write(Table table, OutputStream out, Format format) {
        try {
            encode(table, format, Path.of("stream" + format.ending()), out);
            out.flush();
        } catch (IOException e) {
            throw new FileException("cannot write the stream: " + SystemErrors.describe(e), e);
        }
    }

    private static void encode(Table table, Format format, Path name, OutputStream out) throws IOException {
        try (MemoryBudget memory = MemoryBudget.byDefault();
                TableWriter writer = format.newWriter(
                        table.schema(),
                        name,
                        out,
                        new Context(
                                memory,
                                Runtime.getRuntime().availableProcessors(),
                                Simd.best(),
                                Thread.currentThread()))) {
            writer.append(table);
            writer.finish();
        }
    }
}
