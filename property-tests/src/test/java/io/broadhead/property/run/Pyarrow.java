package io.broadhead.property.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.DataFrame;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Conditions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The oracle: one Python process for the whole run, which ends when this JVM closes its input. Its code and its
/// protocol are in `property-tests/oracle`.
public final class Pyarrow {
    private static final Path LOG = Path.of("target", "oracle-" + System.getProperty("broadhead.fork", "1") + ".log")
            .toAbsolutePath();

    private static @Nullable Process process;

    private record Reply(String status, byte[] body) {
        String text() {
            return new String(body, UTF_8);
        }

        byte[] result() {
            if (!status.equals("done")) {
                throw new AssertionError("the oracle " + status + ": " + text());
            }
            return body;
        }

        Outcome.Done table() {
            return Outcome.Done.of(frame());
        }

        DataFrame frame() {
            return DataFrame.readIpcStream(new ByteArrayInputStream(result()));
        }
    }

    private Pyarrow() {}

    /// The result has no dictionaries.
    public static Outcome run(Case query) {
        Reply reply = ask("{\"run\":" + query.json() + "}", ipc(Frames.of(query.rows(), Conditions.PLAIN)));
        return switch (reply.status()) {
            case "refused" -> new Outcome.Refused(reply.text());
            case "failed" ->
                new Outcome.Failed(
                        "pyarrow fails",
                        Arrays.stream(reply.text().split(" "))
                                .filter(row -> !row.isEmpty())
                                .map(Integer::valueOf)
                                .toList());
            default -> reply.table();
        };
    }

    /// What pyarrow reads from the frame's IPC stream, once it has validated it. The result has no dictionaries.
    public static Outcome.Done echo(DataFrame frame) {
        return ask("{\"run\":{\"op\":\"scan\"}}", ipc(frame)).table();
    }

    /// An expression's values on a whole table, or on each group of the column `by`, as the column `result`.
    public static Outcome column(DataFrame rows, Expr expr, @Nullable String by) {
        Reply reply = ask(
                "{\"column\":" + Quoting.quote(expr.toSExpr()) + ",\"by\":" + (by == null ? null : Quoting.quote(by))
                        + "}",
                ipc(rows));
        return reply.status().equals("failed") ? new Outcome.Failed("pyarrow fails", List.of()) : reply.table();
    }

    /// The names of the aggregates and the window functions that [#column] knows.
    public static List<String> columnFunctions() {
        return new String(ask("{\"column_functions\":null}", new byte[0]).result(), UTF_8)
                .lines()
                .toList();
    }

    /// The pairs of row numbers that Acero joins. `oracle/joins.py` reads the request.
    public static Outcome.Done join(DataFrame keys, String request) {
        return ask("{\"join\":" + request + "}", ipc(keys)).table();
    }

    /// The frame as pyarrow writes it, once it has read and validated it.
    public static DataFrame rewrite(DataFrame frame) {
        return ask("{\"rewrite\":null}", ipc(frame)).frame();
    }

    /// The column that pyarrow builds of these values, once it has found the frame's one column to be the same.
    public static DataFrame exchange(DataFrame frame, List<Scalar> values) {
        String type = Quoting.quote(frame.schema().dtypes().getFirst().toString());
        return ask(
                        "{\"exchange\":[" + type + ","
                                + values.stream().map(Plainly::json).toList() + "]}",
                        ipc(frame))
                .frame();
    }

    /// A call of `oracle/nested.py`, as a JSON array, on the frame's columns `a` and `b`.
    public static Outcome.Done nested(String call, DataFrame frame) {
        return ask("{\"nested\":" + call + "}", ipc(frame)).table();
    }

    /// Writes a file. `options` is a JSON object of arguments for `pyarrow.parquet.write_table`.
    public static void writeParquet(DataFrame frame, String options, Path file) throws IOException {
        Files.write(file, ask("{\"write_parquet\":" + options + "}", ipc(frame)).result());
    }

    /// The result has no dictionaries.
    public static Outcome.Done readParquet(Path file) throws IOException {
        return ask("{\"read_parquet\":null}", Files.readAllBytes(file)).table();
    }

    /// Replaces a file by what pyarrow writes of it, once it has found the file's statistics to be its own.
    public static void rewriteParquet(Path file) throws IOException {
        Files.write(
                file,
                ask("{\"rewrite_parquet\":null}", Files.readAllBytes(file)).result());
    }

    /// Reads CSV with the types of a frame's columns, and infers the others. `oracle/csv_files.py` reads the options.
    public static DataFrame readCsv(byte[] text, String options, DataFrame typed) {
        return ask("{\"read_csv\":[" + options + ",\"" + HexFormat.of().formatHex(text) + "\"]}", ipc(typed))
                .frame();
    }

    /// `options` is a JSON object of arguments for `pyarrow.csv.WriteOptions`.
    public static byte[] writeCsv(DataFrame frame, String options) {
        return ask("{\"write_csv\":" + options + "}", ipc(frame)).result();
    }

    /// Reads JSON with a frame's schema, if it has columns, and one of pyarrow's behaviors for unexpected fields.
    public static DataFrame readJson(byte[] text, String behavior, DataFrame typed) {
        return ask("{\"read_json\":[\"" + behavior + "\",\"" + HexFormat.of().formatHex(text) + "\"]}", ipc(typed))
                .frame();
    }

    /// The rows as Python's `json` writes them, in a style that the seed picks.
    public static byte[] writeJson(DataFrame frame, int seed, boolean array) {
        return ask("{\"write_json\":[" + seed + "," + array + "]}", ipc(frame)).result();
    }

    private static byte[] ipc(DataFrame frame) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        frame.writeIpcStream(bytes);
        return bytes.toByteArray();
    }

    private static synchronized Reply ask(String command, byte[] body) {
        try {
            if (process == null) {
                process = start();
            }
            DataOutputStream requests = new DataOutputStream(process.getOutputStream());
            write(requests, command.getBytes(UTF_8));
            write(requests, body);
            requests.flush();
            DataInputStream replies = new DataInputStream(process.getInputStream());
            return new Reply(new String(read(replies), UTF_8), read(replies));
        } catch (IOException e) {
            process = null;
            throw new UncheckedIOException(
                    "the oracle did not answer " + command.substring(0, Math.min(command.length(), 300)) + "; see "
                            + LOG + ". bin/test provides the pyarrow that it needs",
                    e);
        }
    }

    private static Process start() throws IOException {
        return new ProcessBuilder(System.getProperty("broadhead.python", "python3"), "-B", "-m", "oracle")
                .redirectError(LOG.toFile())
                .start();
    }

    private static void write(DataOutputStream out, byte[] part) throws IOException {
        out.writeInt(part.length);
        out.write(part);
    }

    private static byte[] read(DataInputStream in) throws IOException {
        byte[] part = new byte[in.readInt()];
        in.readFully(part);
        return part;
    }
}
