package io.broadhead.tools;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.Crossovers;
import io.broadhead.engine.route.Crossovers.Cost;
import io.broadhead.engine.route.Workload;
import io.broadhead.expr.Expr;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/// Measures the router's table on this machine.
record Calibration(Target target, int rows, Stopwatch stopwatch) {
    /// So few that a GPU's time is all overhead.
    private static final int FEW_ROWS = 256;

    private static final int COMPILED_TERMS = 16;

    Crossovers measure(PrintStream progress) {
        String name = Backend.of(target).open();
        Probes small = new Probes(FEW_ROWS);
        Probes large = new Probes(rows);
        Map<Workload, Cost> costs = new HashMap<>();
        for (Workload workload : Workload.ALL) {
            Cost cost = cost(small.query(workload), large.query(workload));
            costs.put(workload, cost);
            progress.printf(
                    Locale.ROOT,
                    "%-28s %s%n",
                    workload,
                    Double.isInfinite(cost.crossover())
                            ? "the CPU always wins"
                            : String.format(Locale.ROOT, "%s wins from %,.0f rows", target, cost.crossover()));
        }
        LazyFrame column = large.table(Workload.Values.INTEGERS).lazy().select(col("value"));
        double bytes = (double) Long.BYTES * rows;
        return new Crossovers(
                target,
                name,
                Runtime.getRuntime().availableProcessors(),
                upload(column) / bytes,
                download(column) / bytes,
                compile(small.table(Workload.Values.INTEGERS).lazy()),
                costs);
    }

    private Cost cost(LazyFrame small, LazyFrame large) {
        double cpu = stopwatch.collect(large, Device.CPU) / rows;
        double operators = stopwatch.operators(large, gpu());
        if (operators == 0) {
            return new Cost(cpu, cpu, 0);
        }
        return new Cost(
                cpu,
                Math.max(0, operators - stopwatch.operators(small, gpu())) / rows,
                Math.max(0, stopwatch.collect(small, gpu()) - stopwatch.collect(small, Device.CPU)));
    }

    /// What a column's first use takes beyond a later one.
    private double upload(LazyFrame column) {
        return Math.max(0, stopwatch.median(() -> {
            DataFrame fresh = column.select(col("value").add(1))
                    .collect(QueryOptions.defaults().withDevice(Device.CPU));
            LazyFrame query = fresh.lazy().select(col("value").mean());
            return firstRunExtra(query);
        }));
    }

    /// The expression is random, so that no cache has its program.
    private double compile(LazyFrame table) {
        return Math.max(0, stopwatch.median(() -> {
            Expr sum = col("value");
            for (int term = 0; term < COMPILED_TERMS; term++) {
                sum = ThreadLocalRandom.current().nextBoolean() ? sum.add(col("few")) : sum.sub(col("many"));
            }
            return firstRunExtra(table.select(sum));
        }));
    }

    private long firstRunExtra(LazyFrame query) {
        QueryOptions options = QueryOptions.defaults().withDevice(gpu());
        long first = Stopwatch.once(query, options);
        return first - Stopwatch.once(query, options);
    }

    private double download(LazyFrame column) {
        LazyFrame query = column.select(col("value").add(1));
        return Math.max(0, stopwatch.collect(query, gpu()) - stopwatch.operators(query, gpu()));
    }

    private Device gpu() {
        return Device.valueOf(target.name());
    }
}
