package io.broadhead.io;

import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.ipc.Framing;
import io.broadhead.io.parquet.ParquetSource;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/// The formats, and how each is recognized.
enum FileFormat {
    PARQUET,
    IPC_FILE,
    IPC_STREAM;

    static FileFormat toRead(Path path) {
        return Unreadable.guard(path, () -> {
            try (InputFile file = InputFile.open(path)) {
                return byContent(file)
                        .or(() -> byName(path))
                        .orElseThrow(() -> new Unreadable(
                                "it is neither Parquet nor Arrow IPC, and other formats are not read yet"));
            }
        });
    }

    static FileFormat toWrite(Path path) {
        return byName(path)
                .orElseThrow(() -> new FileException("cannot write " + Quoting.quote(path.toString())
                        + ": its name shows no format that is written; end it with .parquet, .arrow or .arrows"));
    }

    private static Optional<FileFormat> byContent(InputFile file) {
        if (file.holds(0, ParquetSource.MAGIC)) {
            return Optional.of(PARQUET);
        }
        if (file.holds(0, Framing.FILE_MAGIC)) {
            return Optional.of(IPC_FILE);
        }
        return Framing.startsStream(file) ? Optional.of(IPC_STREAM) : Optional.empty();
    }

    private static Optional<FileFormat> byName(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".parquet", ".parq", ".pq" -> Optional.of(PARQUET);
            case ".arrow", ".feather", ".ipc" -> Optional.of(IPC_FILE);
            case ".arrows" -> Optional.of(IPC_STREAM);
            default -> Optional.empty();
        };
    }
}
