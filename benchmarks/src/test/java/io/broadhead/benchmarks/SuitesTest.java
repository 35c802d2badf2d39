package io.broadhead.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.QueryOptions;
import io.broadhead.benchmarks.data.Folder;
import io.broadhead.benchmarks.data.FunctionFiles;
import io.broadhead.benchmarks.data.H2oFiles;
import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.data.TableFile;
import io.broadhead.benchmarks.data.TpchFiles;
import io.broadhead.benchmarks.data.TransferFiles;
import io.broadhead.benchmarks.queries.H2o;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.queries.Tables;
import io.broadhead.benchmarks.queries.Tpch;
import io.broadhead.benchmarks.queries.Transfers;
import io.broadhead.benchmarks.worker.BroadheadWorker;
import io.broadhead.benchmarks.worker.DuckDbWorker;
import io.broadhead.benchmarks.worker.Excerpt;
import io.broadhead.benchmarks.worker.Storage;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Every query of the TPC-H and h2o suites gives DuckDB's rows, all of them, on small tables.
class SuitesTest {
    /// Small enough to be quick, and large enough that every query has rows.
    private static final double SCALE = 0.02;
    private static final int ROWS = 20_000;
    private static final QueryOptions OPTIONS =
            QueryOptions.defaults().withDevice(Device.CPU).withThreads(3);

    @TempDir
    static Path folder;

    @ParameterizedTest
    @EnumSource(Money.class)
    void tpch(Money money) throws IOException, SQLException {
        assertThat(Tpch.QUERIES).hasSize(22);
        assertAnswers(Tpch.QUERIES, TpchFiles.all(new Folder(folder), SCALE, money));
    }

    @Test
    void h2oGroupBys() throws IOException, SQLException {
        assertAnswers(H2o.GROUP_BYS, H2oFiles.groupBy(new Folder(folder), ROWS));
    }

    @Test
    void h2oJoins() throws IOException, SQLException {
        assertAnswers(H2o.JOINS, H2oFiles.join(new Folder(folder), ROWS));
    }

    @Test
    void singleFunctions() throws IOException, SQLException {
        List<String> columns = FunctionFiles.columnsIn(
                Suite.FUNCTIONS.queries().stream().map(Query::sql).collect(Collectors.joining(" ")));
        List<TableFile> files = List.of(
                FunctionFiles.table(new Folder(folder), FunctionFiles.PLAIN, ROWS)
                        .keeping(columns),
                FunctionFiles.table(new Folder(folder), FunctionFiles.WITH_NULLS, ROWS)
                        .keeping(columns));
        Tables tables = BroadheadWorker.open(files, Storage.MEMORY, OPTIONS);
        try (DuckDbWorker duckDb = new DuckDbWorker(new Worker.Job(files, Storage.MEMORY, 1))) {
            for (Query query : Suite.FUNCTIONS.queries()) {
                assertThat(new Answer(duckDb.show(query), true)
                                .differenceFrom(
                                        BroadheadWorker.shown(query.over(tables).collect(OPTIONS), query)))
                        .as("%s", query)
                        .isEmpty();
            }
        }
    }

    @Test
    void wholeTablesAreReadAsDuckDbReadsThemAndWrittenSoThatItDoes() throws IOException, SQLException {
        for (Query query : Transfers.QUERIES.stream().filter(Transfers::writes).toList()) {
            TableFile table = TransferFiles.table(new Folder(folder), Transfers.table(query), ROWS, SCALE / 4);
            try (DuckDbWorker duckDb = new DuckDbWorker(new Worker.Job(List.of(table), Storage.PARQUET, 1))) {
                Answer answer = new Answer(duckDb.show(query), true);
                for (Storage format : Storage.FORMATS) {
                    DataFrame read = DataFrame.read(table.in(format).file());
                    assertThat(answer.differenceFrom(Excerpt.of(read)))
                            .as("%s from %s", query, format)
                            .isEmpty();
                    Path ours = folder.resolve("ours" + format.ending());
                    Excerpt.withDates(read).write(ours);
                    assertThat(answer.differenceFrom(Excerpt.of(duckDb, Storage.from(ours))))
                            .as("%s to %s", query, format)
                            .isEmpty();
                }
            }
        }
    }

    private static void assertAnswers(List<Query> queries, List<TableFile> files) throws SQLException {
        Map<Storage, Tables> storages = new EnumMap<>(Storage.class);
        for (Storage storage : List.of(Storage.MEMORY, Storage.PARQUET)) {
            storages.put(storage, BroadheadWorker.open(files, storage, OPTIONS));
        }
        try (DuckDbWorker duckDb = new DuckDbWorker(new Worker.Job(files, Storage.MEMORY, 1))) {
            for (Query query : queries) {
                Answer answer =
                        new Answer(duckDb.fetch(query.sql()), query.check().isOrdered());
                assertThat(answer.rows()).as("DuckDB's %s", query).anyMatch(row -> !row.contains("null"));
                storages.forEach((storage, tables) -> assertThat(answer.differenceFrom(
                                BroadheadWorker.rowsOf(query.over(tables).collect(OPTIONS))))
                        .as("%s from %s", query, storage)
                        .isEmpty());
            }
        }
    }
}
