package io.broadhead.engine.route;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.broadhead.engine.device.Target;
import io.broadhead.expr.FileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The file of a [Crossovers] table. A process reads one at its first large query, so this keeps to Jackson's streaming
/// layer, which loads in a fraction of the time.
public final class CrossoversJson {
    private static final int VERSION = 1;
    private static final JsonFactory JSON = new JsonFactory();
    private static final double NANOS_PER_MICRO = 1000;

    /// Each value of a document by its JSON pointer.
    private final Map<String, Object> values = new HashMap<>();

    private CrossoversJson(InputStream in) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    values.put(
                            parser.getParsingContext().pathAsPointer().toString(),
                            token.isNumeric() ? (Object) parser.getDoubleValue() : parser.getText());
                }
            }
        }
    }

    /// Reads a table.
    ///
    /// @throws FileException if the file is missing or is no such table
    public static Crossovers read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        } catch (IOException e) {
            throw new FileException(
                    "the router table " + file + " cannot be read: "
                            + (e instanceof NoSuchFileException ? "there is no such file" : e.getMessage()),
                    e);
        }
    }

    static Crossovers read(InputStream in) throws IOException {
        return new CrossoversJson(in).table();
    }

    private Crossovers table() throws IOException {
        if (number("/version") != VERSION) {
            throw new IOException("its version is not " + VERSION + ", the one that this release reads");
        }
        String target = text("/target");
        if (!List.of(Target.METAL.name(), Target.CUDA.name()).contains(target)) {
            throw new IOException("/target must be METAL or CUDA");
        }
        if (number("/threads") < 1) {
            throw new IOException("/threads must be at least 1");
        }
        Map<Workload, Crossovers.Cost> costs = new HashMap<>();
        for (Workload workload : Workload.ALL) {
            String entry = "/workloads/" + workload;
            costs.put(
                    workload,
                    new Crossovers.Cost(
                            number(entry + "/cpuNanosPerRow"),
                            number(entry + "/gpuNanosPerRow"),
                            number(entry + "/gpuFixedMicros") * NANOS_PER_MICRO));
        }
        return new Crossovers(
                Target.valueOf(target),
                text("/device"),
                (int) number("/threads"),
                number("/uploadNanosPerByte"),
                number("/downloadNanosPerByte"),
                number("/compileMicrosPerProgram") * NANOS_PER_MICRO,
                costs);
    }

    private double number(String pointer) throws IOException {
        if (values.get(pointer) instanceof Double number && number >= 0 && Double.isFinite(number)) {
            return number;
        }
        throw new IOException(pointer + " must be a number that is not negative");
    }

    private String text(String pointer) throws IOException {
        if (values.get(pointer) instanceof String text) {
            return text;
        }
        throw new IOException(pointer + " must be a string");
    }

    /// Writes a table in the place of any earlier one, which a failure leaves whole.
    public static void write(Crossovers table, Path file) {
        try {
            Path folder =
                    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Path draft = Files.createTempFile(folder, "router", ".draft");
            try {
                try (JsonGenerator out = JSON.createGenerator(Files.newOutputStream(draft), JsonEncoding.UTF8)) {
                    write(table, out.useDefaultPrettyPrinter());
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new FileException("the router table " + file + " cannot be written: " + e, e);
        }
    }

    private static void write(Crossovers table, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeNumberField("version", VERSION);
        out.writeStringField("target", table.target().name());
        out.writeStringField("device", table.device());
        out.writeNumberField("threads", table.threads());
        out.writeNumberField("uploadNanosPerByte", table.uploadNanos());
        out.writeNumberField("downloadNanosPerByte", table.downloadNanos());
        out.writeNumberField("compileMicrosPerProgram", table.compileNanos() / NANOS_PER_MICRO);
        out.writeObjectFieldStart("workloads");
        for (Workload workload : Workload.ALL) {
            Crossovers.Cost cost = table.cost(workload);
            out.writeObjectFieldStart(workload.toString());
            out.writeNumberField("cpuNanosPerRow", cost.cpu());
            out.writeNumberField("gpuNanosPerRow", cost.gpu());
            out.writeNumberField("gpuFixedMicros", cost.gpuFixed() / NANOS_PER_MICRO);
            out.writeEndObject();
        }
        out.writeEndObject();
        out.writeEndObject();
    }
}
