package io.broadhead.benchmarks;

import io.broadhead.benchmarks.functions.Calls;
import io.broadhead.benchmarks.queries.Flights;
import io.broadhead.benchmarks.queries.H2o;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.queries.Tpch;
import io.broadhead.benchmarks.queries.Transfers;
import io.broadhead.benchmarks.worker.Storage;
import java.time.Duration;
import java.util.List;

/// Queries that are reported together.
enum Suite {
    /// Scans of one table. Each has a process to itself, so its first run is that of a cold JVM.
    BASICS(List.of(Query.named("q1"), Query.named("q6"), Flights.QUERY)),
    TPCH(Tpch.QUERIES),
    H2O_GROUPBY(H2o.GROUP_BYS),
    H2O_JOIN(H2o.JOINS),
    FUNCTIONS(Calls.QUERIES),
    /// Whole tables, read from each format and written to it.
    FILES(Transfers.QUERIES);

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Query> queries;

    Suite(List<Query> queries) {
        this.queries = queries;
    }

    List<Query> queries() {
        return queries;
    }

    /// Where the tables are unless the options say.
    List<Storage> storages() {
        return this == FILES
                ? Storage.FORMATS
                : this == BASICS ? List.of(Storage.MEMORY, Storage.PARQUET) : List.of(Storage.MEMORY);
    }

    /// How long each query is measured unless the options say.
    Duration period() {
        return Duration.ofMillis(this == BASICS || this == FILES ? 2000 : this == FUNCTIONS ? 100 : 400);
    }
}
