package io.broadhead.benchmarks;

import static java.util.Objects.requireNonNull;

import io.broadhead.benchmarks.data.FunctionFiles;
import io.broadhead.benchmarks.data.H2oFiles;
import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.data.TableFile;
import io.broadhead.benchmarks.data.TpchFiles;
import io.broadhead.benchmarks.data.TransferFiles;
import io.broadhead.benchmarks.queries.Flights;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.queries.Transfers;
import io.broadhead.benchmarks.worker.Storage;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What one process does: it opens the tables once, and runs the queries in turn.
///
/// @param money the type of TPC-H's prices, which other data does not have
record Workload(
        Suite suite,
        List<Query> queries,
        Storage storage,
        @Nullable Money money,
        List<TableFile> tables) {
    private static final List<String> LINEITEM_COLUMNS = List.of(
            "l_returnflag", "l_linestatus", "l_quantity", "l_extendedprice", "l_discount", "l_tax", "l_shipdate");

    /// The workloads of a suite that the options select. Data is generated the first time.
    static List<Workload> prepare(Suite suite, Options options) throws IOException {
        List<Query> queries = suite.queries().stream().filter(options::selects).toList();
        List<Workload> workloads = new ArrayList<>();
        for (Storage storage : queries.isEmpty() ? List.<Storage>of() : options.storages(suite)) {
            switch (suite) {
                case BASICS -> {
                    for (Query query : queries) {
                        workloads.addAll(basics(query, storage, options));
                    }
                }
                case TPCH -> {
                    for (Money money : options.monies()) {
                        workloads.add(new Workload(
                                suite,
                                queries,
                                storage,
                                money,
                                options.written(TpchFiles.all(Engine.data(), options.scale(), money))));
                    }
                }
                case H2O_GROUPBY ->
                    workloads.add(new Workload(
                            suite,
                            queries,
                            storage,
                            null,
                            options.written(H2oFiles.groupBy(Engine.data(), options.rows()))));
                case FUNCTIONS ->
                    workloads.add(new Workload(suite, queries, storage, null, functionTables(queries, options.rows())));
                case FILES -> {
                    for (Query query : storage == Storage.MEMORY ? List.<Query>of() : queries) {
                        TableFile table = TransferFiles.table(
                                Engine.data(), Transfers.table(query), options.rows(), options.scale());
                        workloads.add(new Workload(suite, List.of(query), storage, null, List.of(table)));
                    }
                }
                case H2O_JOIN ->
                    workloads.add(new Workload(
                            suite,
                            queries,
                            storage,
                            null,
                            options.written(H2oFiles.join(Engine.data(), options.rows()))));
            }
        }
        return workloads;
    }

    /// Only the tables and columns that some single functions read.
    static List<TableFile> functionTables(List<Query> queries, long rows) throws IOException {
        Map<String, String> sql = queries.stream()
                .collect(Collectors.groupingBy(
                        query -> requireNonNull(query.single()).table(),
                        Collectors.mapping(Query::sql, Collectors.joining(" "))));
        List<TableFile> tables = new ArrayList<>();
        for (Map.Entry<String, String> table : sql.entrySet()) {
            tables.add(FunctionFiles.table(Engine.data(), table.getKey(), rows)
                    .keeping(FunctionFiles.columnsIn(table.getValue())));
        }
        return tables;
    }

    private static List<Workload> basics(Query query, Storage storage, Options options) throws IOException {
        List<Workload> workloads = new ArrayList<>();
        if (!query.equals(Flights.QUERY)) {
            for (Money money : options.monies()) {
                TableFile lineitem = TpchFiles.one(Engine.data(), "lineitem", options.scale(), money)
                        .keeping(LINEITEM_COLUMNS);
                workloads.add(
                        new Workload(Suite.BASICS, List.of(query), storage, money, options.written(List.of(lineitem))));
            }
        } else if (options.flights() != null) {
            TableFile flights = new TableFile(
                    "flights", options.flights(), List.of("origin", "delay", "distance"), List.of("origin"));
            workloads.add(new Workload(Suite.BASICS, List.of(query), storage, null, List.of(flights)));
        } else {
            System.out.println("The flights query is left out: name its file with --flights.");
        }
        return workloads;
    }

    Worker.Job job(Options options) throws IOException {
        if (Transfers.writes(queries.getFirst())) {
            return new Worker.Job(
                    tables,
                    Storage.MEMORY,
                    options.threads(),
                    Engine.data().path().resolve("written" + storage.ending()));
        }
        List<TableFile> stored = new ArrayList<>();
        for (TableFile table : tables) {
            stored.add(table.in(storage));
        }
        return new Worker.Job(stored, storage, options.threads());
    }

    String label(Query query) {
        return suite == Suite.FUNCTIONS
                ? query.name()
                : query.name() + (money == null ? "" : " " + Options.label(money)) + ", " + Options.label(storage);
    }
}
