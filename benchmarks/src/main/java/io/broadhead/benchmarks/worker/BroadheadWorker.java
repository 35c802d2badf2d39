package io.broadhead.benchmarks.worker;

import static java.util.Objects.requireNonNull;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.expr.Exprs;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Runs a query on Broadhead's CPU engine, through the public API.
public final class BroadheadWorker {
    private final Worker.Job job;
    private final QueryOptions options;
    private final @Nullable DataFrame loaded;
    private int round;

    private BroadheadWorker(Worker.Job job) {
        this.job = job;
        this.options = QueryOptions.defaults().withDevice(Device.CPU).withThreads(job.threads());
        this.loaded = job.storage() == Storage.MEMORY
                ? LazyFrame.scan(job.file())
                        .select(job.columns().stream().map(Exprs::col).toList())
                        .collect(options)
                : null;
    }

    public static void main(String[] arguments) throws Exception {
        Worker.serve(new BroadheadWorker(Worker.Job.parse(arguments))::handle);
    }

    private Supplier<List<List<Object>>> handle(Worker.Request request) {
        LazyFrame table = loaded == null ? LazyFrame.scan(job.file()) : loaded.lazy();
        return switch (request) {
            case QUERY -> {
                DataFrame result = Queries.of(job.query(), table).collect(options);
                yield () -> rowsOf(result);
            }
            case OTHER_SHAPES -> drop(Queries.otherShapes(table, job.columns()));
            case DROPPED_RESULT -> drop(List.of(Queries.dropped(table, job.columns(), round++)));
        };
    }

    private Supplier<List<List<Object>>> drop(List<LazyFrame> queries) {
        for (LazyFrame query : queries) {
            var _ = query.collect(options);
        }
        return List::of;
    }

    private static List<List<Object>> rowsOf(DataFrame frame) {
        return LongStream.range(0, frame.height())
                .mapToObj(row -> frame.schema().names().stream()
                        .map(name -> requireNonNull(frame.column(name).get(row)))
                        .toList())
                .toList();
    }
}
