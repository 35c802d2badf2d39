package io.broadhead.io.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.query.Feed;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Outside;
import io.broadhead.io.RecordedStore;
import io.broadhead.io.Tables;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.csv.CsvFormat;
import io.broadhead.io.format.Format;
import io.broadhead.io.ipc.IpcFormat;
import io.broadhead.io.parquet.ParquetFormat;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Datasets and writes on file systems other than the local one, and on one that fails.
class StoresTest {
    private static final List<String> KEYS = List.of("k");

    @TempDir
    Path folder;

    /// Random numbers `x` and `y`, which do not compress, and a key that takes 4 values from `firstKey` on in runs.
    private static Table table(int rows, int firstKey) {
        SplittableRandom random = new SplittableRandom(firstKey);
        return Tables.of(Column.ofBoxed(DataType.INT64, rows, _ -> random.nextLong()))
                .plus("y", Column.ofBoxed(DataType.INT64, rows, _ -> random.nextLong()))
                .plus("k", Column.ofBoxed(DataType.INT64, rows, row -> firstKey + 4 * row / rows));
    }

    private static void write(Table table, Path root, Format format, OldFiles old) {
        PartitionedWriter.write(Feed.of(table), root, KEYS, format, old);
    }

    private static List<Term> keyIs(long key) {
        return List.of(Catalog.call(
                "eq", new Term.Column("k", DataType.INT64), new Term.Constant(Scalar.of(DataType.INT64, key))));
    }

    private List<Path> everything() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    static List<Format> formats() {
        return List.of(ParquetFormat.DEFAULTS, IpcFormat.FILE, IpcFormat.STREAM, CsvFormat.DEFAULTS);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void filesAndPartitionsAreWrittenReplacedAndReadInAZipArchive(Format format) throws IOException {
        Table table = table(1000, 0);
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("t.zip"), Map.of("create", "true"))) {
            for (Table written : List.of(table(10, 7), table)) {
                DataFiles.write(written, zip.getPath("one" + format.ending()));
                write(written, zip.getPath("many"), format, OldFiles.REPLACE);
            }
        }
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("t.zip"))) {
            Tables.assertSame(Tables.read(zip.getPath("one" + format.ending())), table);
            Tables.assertSame(Tables.read(zip.getPath("many")), table);
            Tables.assertSame(Tables.read(zip.getPath("m*/k=[23]/*")), table.slice(500, 500));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Parquet", "Arrow IPC"})
    void aRemoteQueryFetchesOneColumnOfOnePartition(String name) {
        Table table = table(80_000, 0);
        RecordedStore store = new RecordedStore(folder);
        write(table, store.path(), name.equals("Parquet") ? ParquetFormat.DEFAULTS : IpcFormat.FILE, OldFiles.REFUSE);
        Source source = DataFiles.scan(store.path());
        assertThat(store.takeReads().stream().mapToLong(ByteRange::length).sum())
                .as("the ends of four files")
                .isLessThan(4 * 20_000);
        store.takeOpened();

        Table wanted = table.select(List.of("y", "k")).slice(40_000, 20_000);
        Tables.assertSame(Tables.read(source, wanted.schema(), keyIs(2)), wanted);

        assertThat(store.takeOpened())
                .singleElement()
                .matches(file -> file.getParent().endsWith("k=2"));
        assertThat(store.takeReads().stream().mapToLong(ByteRange::length).sum())
                .isBetween(160_000L, 165_000L);
    }

    @Test
    void withAGivenSchemaNoFileIsOpenedBeforeItIsNeeded() {
        Table table = table(8, 0);
        write(table, folder, ParquetFormat.DEFAULTS, OldFiles.REFUSE);
        RecordedStore store = new RecordedStore(folder);

        Source source = DataFiles.scan(store.path(), DatasetSettings.DEFAULTS.withSchema(table.schema()));
        assertThat(store.takeOpened()).isEmpty();

        Tables.assertSame(Tables.read(source, source.schema(), keyIs(3)), table.slice(6, 2));
        assertThat(store.takeOpened()).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aThreadKeepsOneFileOpenAtATime(Format format) {
        Table table = table(40, 0);
        write(table, folder, format, OldFiles.REFUSE);
        RecordedStore store = new RecordedStore(folder);
        Source source = DataFiles.scan(store.path());
        store.takeOpened();

        Tables.assertSame(Tables.read(source), table);

        assertThat(store.mostOpen()).isOne();
        assertThat(store.openNow()).isZero();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aFullDiskLeavesTheOldFileAndTheOldPartitions(Format format) throws IOException {
        Table old = table(8, 0);
        RecordedStore store = new RecordedStore(folder);
        Path file = store.path().resolve("one" + format.ending());
        Path root = store.path().resolve("many");
        DataFiles.write(old, file);
        write(old, root, format, OldFiles.REFUSE);
        List<Path> before = everything();

        for (Runnable write : List.<Runnable>of(
                () -> DataFiles.write(table(20_000, 2), file),
                () -> write(table(20_000, 2), root, format, OldFiles.REPLACE),
                () -> write(table(20_000, 2), store.path().resolve("new"), format, OldFiles.REFUSE))) {
            store.fillUpAfter(200_000);
            assertThatThrownBy(write::run)
                    .isInstanceOf(FileException.class)
                    .hasMessageContainingAll("cannot write", folder.toString(), "No space left on device");
        }

        assertThat(everything()).isEqualTo(before);
        assertThat(store.openNow()).isZero();
        Tables.assertSame(Tables.read(file), old);
        Tables.assertSame(Tables.read(root), old);
    }

    @Test
    void aMoveThatFailsTakesBackThoseBeforeIt() throws IOException {
        Table old = table(8, 0);
        write(old, folder, IpcFormat.FILE, OldFiles.REFUSE);
        List<Path> before = everything();
        RecordedStore store = new RecordedStore(folder);

        for (int move = 0; move < 8; move++) {
            int failing = move;
            store.failMoves(number -> number == failing);
            assertThatThrownBy(() -> write(table(8, 2), store.path(), IpcFormat.FILE, OldFiles.REPLACE))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("the connection was lost");
            assertThat(everything()).isEqualTo(before);
        }
        Tables.assertSame(Tables.read(folder), old);
    }

    @Test
    void aFolderThatWasLeftHalfChangedIsRefusedAndHasLostNoFile() throws IOException {
        write(table(8, 0), folder, IpcFormat.FILE, OldFiles.REFUSE);
        RecordedStore store = new RecordedStore(folder);
        store.failMoves(number -> number >= 6);

        assertThatThrownBy(() -> write(table(8, 2), store.path(), IpcFormat.FILE, OldFiles.REPLACE))
                .isInstanceOf(FileException.class);

        assertThat(Outside.filesIn(folder)).as("old, new and the marker").hasSize(4 + 4 + 1);
        for (Path scanned : List.of(folder, folder.resolve("k=2"))) {
            assertThatThrownBy(() -> DataFiles.scan(scanned))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("is under way or was cut off");
        }
    }

    @Test
    void everyDeltaLakeAndIcebergTableIsRefusedByName() throws IOException {
        for (Path table : Listing.childrenOf(Outside.corpus("delta"))) {
            if (Files.isDirectory(table)) {
                assertRefused("a Delta Lake table", table, table.resolve("delta"), table.resolve("delta/**/*.parquet"));
            }
        }
        assertRefused("a Delta Lake table", Outside.corpus("delta/dv-partitioned-with-checkpoint/delta/part=1"));
        for (Path table : Listing.childrenOf(Outside.corpus("iceberg"))) {
            if (Files.isDirectory(table)) {
                assertRefused("an Iceberg table", table, table.resolve("data"), table.resolve("data/*.parquet"));
            }
        }
    }

    private static void assertRefused(String kind, Path... paths) {
        assertThat(paths)
                .allSatisfy(path -> assertThatThrownBy(() -> DataFiles.scan(path))
                        .isInstanceOf(FileException.class)
                        .hasMessageContaining(kind));
    }
}
