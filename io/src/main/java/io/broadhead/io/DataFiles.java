package io.broadhead.io;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.FileException;
import io.broadhead.io.bytes.SystemErrors;
import io.broadhead.io.csv.CsvSettings;
import io.broadhead.io.csv.CsvSource;
import io.broadhead.io.csv.CsvWriter;
import io.broadhead.io.ipc.IpcSource;
import io.broadhead.io.ipc.IpcWriter;
import io.broadhead.io.parquet.ParquetSource;
import io.broadhead.io.parquet.ParquetWriter;
import io.broadhead.io.parquet.ReadOptions;
import io.broadhead.io.text.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/// The way in and out for files. Every failure is a [FileException] that names the file and the cause.
public final class DataFiles {
    private DataFiles() {}

    /// Opens a file of the format that its first bytes show, or else its name. Only its schema is read.
    public static Source scan(Path path) {
        return switch (FileFormat.toRead(path)) {
            case PARQUET -> scanParquet(path, ReadOptions.DEFAULTS);
            case IPC_FILE, IPC_STREAM -> scanIpc(path);
            case CSV -> CsvSource.of(path, CsvSettings.NONE);
        };
    }

    public static Source scanParquet(Path path, ReadOptions options) {
        return ParquetSource.of(path, options);
    }

    /// Opens an Arrow IPC file or stream.
    public static Source scanIpc(Path path) {
        return IpcSource.of(path);
    }

    /// Writes in the format that the name shows. An existing file is replaced at once or not at all.
    public static void write(Table table, Path path) {
        FileFormat format = FileFormat.toWrite(path);
        AtomicFiles.replace(path, out -> {
            switch (format) {
                case PARQUET -> ParquetWriter.write(table, out);
                case IPC_FILE -> IpcWriter.writeFile(table, out);
                case IPC_STREAM -> IpcWriter.writeStream(table, out);
                case CSV -> CsvWriter.write(table, CsvSettings.NONE.forFile(path), Compression.byName(path), out);
            }
        });
    }

    public static void writeCsv(Table table, Path path, CsvSettings settings) {
        AtomicFiles.replace(path, out -> CsvWriter.write(table, settings.forFile(path), Compression.byName(path), out));
    }

    /// Flushes `out`, and leaves it open.
    public static void writeCsv(Table table, OutputStream out, CsvSettings settings) {
        try {
            CsvWriter.write(table, settings, Compression.NONE, out);
            out.flush();
        } catch (IOException e) {
            throw new FileException("cannot write the stream: " + SystemErrors.describe(e), e);
        }
    }
}
