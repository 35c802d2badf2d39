package io.broadhead.benchmarks.worker;

import static java.util.Objects.requireNonNull;

import io.broadhead.DataFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.queries.Tables;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Runs single functions through the eager methods of `Series`, which use every core.
public final class SeriesWorker implements Worker.Handler {
    private final Map<String, DataFrame> tables = new HashMap<>();
    private final DroppedResults dropped;
    private @Nullable Object result;

    private SeriesWorker(Worker.Job job) {
        Tables files = BroadheadWorker.open(job.tables(), job.storage(), QueryOptions.defaults());
        job.tables()
                .forEach(table ->
                        tables.put(table.name(), files.get(table.name()).collect()));
        this.dropped = new DroppedResults();
    }

    public static void main(String[] arguments) throws Exception {
        Worker.serve(new SeriesWorker(Worker.job(arguments)));
    }

    @Override
    public void release(Query query) {
        result = null;
        dropped.free();
    }

    @Override
    public void run(Worker.Action action, Query query) {
        Query.Single single = requireNonNull(query.single());
        DataFrame table = requireNonNull(tables.get(single.table()));
        Object made = single.call().ours().apply(table::column);
        result = made instanceof Expr expr ? table.select(expr).columns().getFirst() : made;
    }

    @Override
    public List<List<Object>> show(Query query) {
        return Sample.of(
                result instanceof Scalar value
                        ? Series.of("", value.dtype(), Collections.singletonList(value.value()))
                        : (Series) requireNonNull(result));
    }
}
