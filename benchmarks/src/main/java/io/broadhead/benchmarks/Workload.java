package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.Lineitem;
import io.broadhead.benchmarks.worker.Query;
import io.broadhead.benchmarks.worker.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One query on one file.
///
/// @param money the type of TPC-H's prices, which other data does not have
record Workload(Query query, Storage storage, Options.@Nullable Money money, Path file) {
    /// The workloads that the options select. TPC-H's data is generated the first time.
    static List<Workload> prepare(Options options) throws IOException, InterruptedException {
        List<Workload> workloads = new ArrayList<>();
        for (Storage storage : options.storages()) {
            for (Query query : options.queries()) {
                if (query != Query.FLIGHTS) {
                    for (Options.Money money : options.monies()) {
                        workloads.add(new Workload(query, storage, money, lineitem(money, options)));
                    }
                } else if (options.flights() != null) {
                    workloads.add(new Workload(query, storage, null, options.flights()));
                }
            }
        }
        if (options.queries().contains(Query.FLIGHTS) && options.flights() == null) {
            System.out.println("The flights query is left out: name its file with --flights.");
        }
        return workloads;
    }

    private static Path lineitem(Options.Money money, Options options) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Engine.root().resolve(".tools/bench"));
        String stem = "lineitem-" + options.scale() + "-" + Options.label(money) + "-";
        Path ours = folder.resolve(stem + Options.label(Options.Writer.BROADHEAD) + ".parquet");
        Path theirs = folder.resolve(stem + Options.label(Options.Writer.DUCKDB) + ".parquet");
        if (!Files.exists(ours) || !Files.exists(theirs)) {
            System.out.println("Generating " + ours);
            List<String> command = Engine.java(Lineitem.class, List.of());
            command.addAll(List.of(
                    Double.toString(options.scale()),
                    Boolean.toString(money == Options.Money.DECIMAL),
                    ours.toString(),
                    theirs.toString()));
            if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
                throw new IOException("the data could not be generated");
            }
        }
        return options.writer() == Options.Writer.BROADHEAD ? ours : theirs;
    }

    String label() {
        return Options.label(query) + (money == null ? "" : " " + Options.label(money)) + ", " + Options.label(storage);
    }
}
