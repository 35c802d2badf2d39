package io.broadhead.property;

import static io.broadhead.property.run.Agreement.assertSame;
import static io.broadhead.property.run.Agreement.assertSameRows;
import static io.broadhead.property.run.Agreement.assertSameUnlessSkipped;
import static io.broadhead.property.run.Broadhead.CPU;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// Files hold what was written, and a query on a file gives what it gives in memory.
@StatisticsReport(StatisticsReportMode.OFF)
class FilesTest {
    private final Coverage coverage = new Coverage();
    private final Path file = Files.createTempFile("broadhead", ".parquet");

    FilesTest() throws IOException {}

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Property(tries = 300)
    void anIpcStreamReadsBackEqualHereAndInPyarrow(@ForAll(supplier = Cases.Tables.class) Case table) {
        DataFrame frame = Frames.of(table);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        frame.writeIpcStream(bytes);
        assertSame(
                table,
                Broadhead.run(table, () -> DataFrame.readIpcStream(new ByteArrayInputStream(bytes.toByteArray()))),
                Outcome.Done.of(table.rows()));
        assertSameRows(Pyarrow.echo(frame), Outcome.Done.of(table.rows()).decoded());
    }

    @Property(tries = 300)
    void parquetReadsBackEqualHereAndInPyarrow(@ForAll("tables") Case table) throws IOException {
        Frames.of(table).write(file);
        assertSame(table, Broadhead.run(table, () -> DataFrame.read(file)), Outcome.Done.of(table.rows()));
        assertSameRows(Pyarrow.readParquet(file), Outcome.Done.of(table.rows()).decoded());
    }

    @Property(tries = 400)
    void aQueryOnOurParquetGivesWhatItGivesInMemory(@ForAll("plans") Case query) {
        Frames.of(query).write(file);
        Outcome inMemory = Broadhead.run(query, CPU.withOptimizer(false));
        assertSameUnlessSkipped(query, onFile(query), inMemory);
        coverage.note(query, inMemory, Coverage.AGGREGATES);
    }

    @Property(tries = 300)
    void statisticsChangeNoResult(
            @ForAll("filters") Case query,
            @ForAll @IntRange(min = 1, max = 20) int rowGroups,
            @ForAll("layouts") String layout)
            throws IOException {
        String options = """
                {%s, "row_group_size": %d, "max_rows_per_page": %d, "write_page_index": true, "write_statistics": \
                """.formatted(
                layout, 1 + query.rows().count() / rowGroups, 1 + query.rows().count() / rowGroups / 4);
        Pyarrow.writeParquet(Frames.of(query), options + "false}", file);
        Outcome without = onFile(query);
        assertSameUnlessSkipped(query, without, Broadhead.run(query, CPU.withOptimizer(false)));
        long scanned = rowsScanned(query, without);

        Pyarrow.writeParquet(Frames.of(query), options + "true}", file);
        Outcome with = onFile(query);
        assertSameUnlessSkipped(query, with, without);
        ParquetOptions byPages = ParquetOptions.defaults().withStatistics(false);
        assertSameUnlessSkipped(query, onFile(query, byPages), without);
        assertSame(query, onFile(query, byPages.withPageIndex(false)), without);
        Coverage.atLeast(10, "skips rows", rowsScanned(query, with) < scanned);
    }

    @Property(tries = 300)
    void ourStatisticsAndFiltersChangeNoResult(@ForAll("filters") Case query, @ForAll Random random) {
        DataFrame frame = Frames.of(query);
        frame.writeParquet(
                file,
                ParquetWritingTest.options(frame.schema().names(), query.rows().count(), new Dice(random)));
        ParquetOptions byPages = ParquetOptions.defaults().withStatistics(false);
        Outcome whole = onFile(query, byPages.withPageIndex(false).withBloomFilters(false));
        assertSameUnlessSkipped(query, whole, Broadhead.run(query, CPU.withOptimizer(false)));
        assertSameUnlessSkipped(query, onFile(query), whole);
        assertSameUnlessSkipped(query, onFile(query, byPages), whole);
        Coverage.atLeast(
                10, "skips rows", rowsScanned(query, whole) < query.rows().count());
    }

    @Property(tries = 60)
    void parquetDecodesOtherDictionariesAndStoresSecondsAsMilliseconds(@ForAll("otherTables") Case table)
            throws IOException {
        DataFrame frame = Frames.of(table);
        frame.write(file);
        DataFrame expected = DataFrame.of(frame.columns().stream()
                .map(column -> column.cast(inParquet(column.dtype())))
                .toList());
        assertSameRows(Outcome.Done.of(DataFrame.read(file)), Outcome.Done.of(expected));
        assertSameRows(Pyarrow.readParquet(file), Outcome.Done.of(expected).decoded());
    }

    @Provide
    Arbitrary<Case> tables() {
        return new Cases.Tables().get().filter(FilesTest::keepsItsTypes);
    }

    @Provide
    Arbitrary<Case> otherTables() {
        return new Cases.Tables().get().filter(table -> !keepsItsTypes(table));
    }

    @Provide
    Arbitrary<Case> plans() {
        return new Cases.Plans().get().filter(FilesTest::keepsItsTypes);
    }

    @Provide
    Arbitrary<Case> filters() {
        return new Cases.Filters().get().filter(FilesTest::keepsItsTypes);
    }

    private static boolean keepsItsTypes(Case query) {
        return query.rows().schema().dtypes().stream()
                .allMatch(type -> inParquet(type).equals(type));
    }

    private static DataType inParquet(DataType type) {
        return switch (type.decoded()) {
            case DataType.Text _ -> type;
            case DataType.Timestamp(TimeUnit unit, String zone)
            when unit == TimeUnit.SECOND -> new DataType.Timestamp(TimeUnit.MILLISECOND, zone);
            case DataType values -> values;
        };
    }

    @Provide
    Arbitrary<String> layouts() {
        return Combinators.combine(
                        Arbitraries.of("none", "snappy", "zstd", "lz4", "gzip", "brotli"),
                        Arbitraries.of("1.0", "2.0"),
                        Arbitraries.of(true, false),
                        Arbitraries.of(1 << 20, 64),
                        Arbitraries.of(false, true))
                .as("""
                        "compression": "%s", "data_page_version": "%s", "use_dictionary": %b, "data_page_size": %d, \
                        "write_batch_size": 50, "store_decimal_as_integer": %b"""::formatted);
    }

    private Outcome onFile(Case query) {
        return onFile(query, ParquetOptions.defaults());
    }

    private Outcome onFile(Case query, ParquetOptions options) {
        return Broadhead.run(
                query,
                () -> Broadhead.lazy(query, LazyFrame.scanParquet(file, options))
                        .collect(CPU));
    }

    private long rowsScanned(Case query, Outcome outcome) {
        return outcome instanceof Outcome.Done
                ? Broadhead.lazy(query, LazyFrame.scan(file))
                        .profile(CPU)
                        .operators()
                        .getFirst()
                        .rows()
                : 0;
    }
}
