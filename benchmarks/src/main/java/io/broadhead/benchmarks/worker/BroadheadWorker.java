package io.broadhead.benchmarks.worker;

import static io.broadhead.expr.Exprs.col;
import static java.util.Objects.requireNonNull;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.benchmarks.data.ListColumn;
import io.broadhead.benchmarks.data.TableFile;
import io.broadhead.benchmarks.queries.Notebook;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.queries.Tables;
import io.broadhead.expr.DataType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Runs queries on Broadhead's CPU engine, through the public API.
public final class BroadheadWorker implements Worker.Handler {
    private final QueryOptions options;
    private final Tables tables;
    private final TableFile first;
    private final @Nullable Path output;
    private final DroppedResults dropped;
    private @Nullable DataFrame result;
    private int round;

    private BroadheadWorker(Worker.Job job) {
        this.options = QueryOptions.defaults().withDevice(Device.CPU).withThreads(job.threads());
        this.tables = open(job.tables(), job.storage(), options);
        this.first = job.tables().getFirst();
        this.output = job.output();
        this.dropped = new DroppedResults();
    }

    public static void main(String[] arguments) throws Exception {
        Worker.serve(new BroadheadWorker(Worker.job(arguments)));
    }

    public static Tables open(List<TableFile> files, Storage storage, QueryOptions options) {
        Map<String, Supplier<LazyFrame>> tables = new HashMap<>();
        for (TableFile table : files) {
            tables.put(
                    table.name(),
                    storage == Storage.MEMORY ? load(table, options)::lazy : () -> LazyFrame.scan(table.file()));
        }
        return name -> requireNonNull(tables.get(name), name).get().named(name);
    }

    private static DataFrame load(TableFile table, QueryOptions options) {
        LazyFrame file = LazyFrame.scan(table.file());
        List<String> names = table.columns().isEmpty() ? file.schema().names() : table.columns();
        return file.select(names.stream()
                        .map(name -> table.categories().contains(name)
                                ? col(name).cast(DataType.dictionary(DataType.STRING))
                                : ListColumn.ours(name))
                        .toList())
                .collect(options);
    }

    public static List<List<Object>> rowsOf(DataFrame frame) {
        List<List<@Nullable Object>> columns =
                frame.columns().stream().map(Series::toList).toList();
        return IntStream.range(0, Math.toIntExact(frame.height()))
                .mapToObj(row -> columns.stream()
                        .map(column -> Worker.cell(column.get(row)))
                        .toList())
                .toList();
    }

    @Override
    public void release(Query query) {
        result = null;
        if (query.check().isDigest() || query.check() == Query.Check.EXCERPT || query.single() != null) {
            dropped.free();
        }
    }

    @Override
    public void run(Worker.Action action, Query query) {
        switch (action) {
            case RUN -> {
                result = query.over(tables).collect(options);
                if (output != null) {
                    result.write(output);
                }
            }
            case OTHER_SHAPES ->
                Notebook.otherShapes(tables.get(first.name()), first.columns()).forEach(this::drop);
            case DROPPED_RESULT -> drop(Notebook.dropped(tables.get(first.name()), first.columns(), round++));
            case SHOW -> throw new IllegalArgumentException("showing is not timed");
        }
    }

    private void drop(LazyFrame query) {
        var _ = query.collect(options);
    }

    @Override
    public List<List<Object>> show(Query query) {
        return shown(output != null ? DataFrame.read(output) : requireNonNull(result, "nothing has run"), query);
    }

    /// A result as it is compared with DuckDB's.
    public static List<List<Object>> shown(DataFrame result, Query query) {
        if (query.check() == Query.Check.EXCERPT) {
            return Excerpt.of(result);
        }
        if (query.check() == Query.Check.SAMPLE) {
            return Sample.of(result.columns().getFirst());
        }
        return rowsOf(query.check().isDigest() ? Digest.of(result, query.check().isOrdered()) : result);
    }
}
