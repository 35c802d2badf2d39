package io.broadhead.benchmarks.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The protocol. A worker gets a [Job] as its arguments, reads a [Request] from each line of its input, and
/// answers each with a [Reply] as one line of JSON. It exits when its input ends.
public final class Worker {
    public enum Request {
        /// Build the job's query, run it, and materialize its result.
        QUERY,
        /// Run some queries of other shapes on the same table. Only Broadhead is asked.
        OTHER_SHAPES,
        /// Run a short query with a sizable result, and drop it. Only Broadhead is asked.
        DROPPED_RESULT
    }

    /// The rows hold floats as numbers, and every other value as its exact text.
    public record Reply(double millis, List<List<Object>> rows) {}

    record Job(Query query, Storage storage, Path file, List<String> columns, int threads) {
        static Job parse(String[] arguments) {
            return new Job(
                    Query.valueOf(arguments[0]),
                    Storage.valueOf(arguments[1]),
                    Path.of(arguments[2]),
                    List.of(arguments[3].split(",", -1)),
                    Integer.parseInt(arguments[4]));
        }
    }

    interface Handler {
        /// Does the timed work. What it returns is called once the clock has stopped.
        Supplier<List<List<Object>>> handle(Request request) throws Exception;
    }

    private Worker() {}

    static void serve(Handler handler) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        ObjectMapper json = new ObjectMapper();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Request request = Request.valueOf(line);
            long start = System.nanoTime();
            Supplier<List<List<Object>>> result = handler.handle(request);
            double millis = (System.nanoTime() - start) / 1e6;
            List<List<Object>> rows = result.get().stream()
                    .map(row -> row.stream().map(Worker::cell).toList())
                    .toList();
            System.out.println(json.writeValueAsString(new Reply(millis, rows)));
        }
    }

    private static Object cell(@Nullable Object value) {
        return value instanceof Double ? value : String.valueOf(value);
    }
}
