package io.broadhead.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.csv.CsvFormat;
import io.broadhead.io.format.Format;
import io.broadhead.io.ipc.Framing;
import io.broadhead.io.ipc.IpcFormat;
import io.broadhead.io.json.JsonFormat;
import io.broadhead.io.parquet.ParquetFormat;
import io.broadhead.io.parquet.ParquetSource;
import io.broadhead.io.text.Compression;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// The formats, and how each is recognized.
enum FileFormat {
    PARQUET,
    IPC_FILE,
    IPC_STREAM,
    CSV,
    JSON;

    /// The format with its usual options.
    Format format() {
        return switch (this) {
            case PARQUET -> ParquetFormat.DEFAULTS;
            case IPC_FILE -> IpcFormat.FILE;
            case IPC_STREAM -> IpcFormat.STREAM;
            case CSV -> CsvFormat.DEFAULTS;
            case JSON -> JsonFormat.DEFAULTS;
        };
    }

    static FileFormat toRead(Path path) {
        return Unreadable.guard(path, () -> {
            try (InputFile file = InputFile.open(path)) {
                return byContent(file)
                        .or(() -> byName(path))
                        .orElseThrow(() -> new Unreadable(
                                "neither its first bytes nor its name show Parquet, Arrow IPC, CSV or JSON;"
                                        + " scanCsv reads CSV by any name, and scanNdjson JSON"));
            }
        });
    }

    /// Among many files the name comes first, which spares opening each one more time.
    static FileFormat toReadAmongMany(Path path) {
        return byName(path).orElseGet(() -> toRead(path));
    }

    static FileFormat toWrite(Path path) {
        return byName(path)
                .orElseThrow(
                        () -> new FileException(
                                "cannot write " + Quoting.quote(path.toString())
                                        + ": its name shows no format that is written; end it with .parquet, .arrow, .arrows, .csv, .ndjson or .json"));
    }

    private static Optional<FileFormat> byContent(InputFile file) {
        if (file.holds(0, ParquetSource.MAGIC) && !isText(file)) {
            return Optional.of(PARQUET);
        }
        if (file.holds(0, Framing.FILE_MAGIC) && !isText(file)) {
            return Optional.of(IPC_FILE);
        }
        return Framing.startsStream(file) ? Optional.of(IPC_STREAM) : Optional.empty();
    }

    private static Optional<FileFormat> byName(Path path) {
        if (List.of(".csv", ".tsv").contains(Compression.innerEnding(path))) {
            return Optional.of(CSV);
        }
        if (List.of(".ndjson", ".jsonl", ".json").contains(Compression.innerEnding(path))) {
            return Optional.of(JSON);
        }
        String name = path.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".parquet", ".parq", ".pq" -> Optional.of(PARQUET);
            case ".arrow", ".feather", ".ipc" -> Optional.of(IPC_FILE);
            case ".arrows" -> Optional.of(IPC_STREAM);
            default -> Optional.empty();
        };
    }

    /// A header may start with the letters that mark a binary format, which has a zero byte soon after them.
    private static boolean isText(InputFile file) {
        return new String(file.read(0, (int) Math.min(file.size(), 256)), US_ASCII).indexOf(0) < 0;
    }
}
