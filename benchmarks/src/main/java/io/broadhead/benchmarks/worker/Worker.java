package io.broadhead.benchmarks.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.broadhead.benchmarks.data.TableFile;
import io.broadhead.benchmarks.queries.Query;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The protocol, all of it JSON. A worker gets a [Job] as its argument and loads its tables. It then reads
/// a [Request] from each line of its input, and answers each with a [Reply] on one line. It exits when its
/// input ends.
public final class Worker {
    /// What to open.
    ///
    /// @param output where each run writes its result, which is then read back to be shown
    public record Job(
            List<TableFile> tables,
            Storage storage,
            int threads,
            @Nullable Path output) {
        public Job(List<TableFile> tables, Storage storage, int threads) {
            this(tables, storage, threads, null);
        }
    }

    public enum Action {
        /// Build the query, run it, and materialize its result. The last result is freed first, off the clock.
        RUN,
        /// Give the rows of the last result, or its [Digest], [Sample] or [Excerpt].
        SHOW,
        /// Run some queries of other shapes on the first table. Only Broadhead is asked.
        OTHER_SHAPES,
        /// Run a short query with a sizable result, and drop it. Only Broadhead is asked.
        DROPPED_RESULT
    }

    /// One thing to do.
    ///
    /// @param runs how many times to run, for their mean time
    /// @param table the table of a single function
    /// @param code a peer's spelling of a single function
    public record Request(
            Action action,
            String query,
            Query.Check check,
            int runs,
            @Nullable String table,
            @Nullable String code) {}

    /// The rows hold floats as numbers, and every other value as its exact text.
    ///
    /// @param failure why a peer could not run the query, which leaves it out of that query alone
    public record Reply(
            double millis,
            List<List<Object>> rows,
            @Nullable String failure) {}

    interface Handler {
        /// Frees the last result, before the clock starts.
        void release(Query query) throws Exception;

        void run(Action action, Query query) throws Exception;

        List<List<Object>> show(Query query) throws Exception;
    }

    public static final ObjectMapper JSON = new ObjectMapper()
            .registerModule(new SimpleModule().addSerializer(Path.class, ToStringSerializer.instance));

    private Worker() {}

    static Job job(String[] arguments) throws IOException {
        return JSON.readValue(arguments[0], Job.class);
    }

    static void serve(Handler handler) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(JSON.writeValueAsString(answer(JSON.readValue(line, Request.class), handler)));
        }
    }

    private static Reply answer(Request request, Handler handler) throws Exception {
        Query query = Query.named(request.query());
        if (request.action() == Action.SHOW) {
            return new Reply(0, handler.show(query), null);
        }
        handler.release(query);
        long start = System.nanoTime();
        for (int run = 0; run < request.runs(); run++) {
            handler.run(request.action(), query);
        }
        return new Reply((System.nanoTime() - start) / 1e6 / request.runs(), List.of(), null);
    }

    static Object cell(@Nullable Object value) {
        return value instanceof Double real && Double.isFinite(real) ? value : String.valueOf(value);
    }
}
