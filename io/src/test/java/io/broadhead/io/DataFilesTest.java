package io.broadhead.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.expr.TimeUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataFilesTest {
    private static final Table SMALL = Tables.of(DataType.INT32, 1, null, 3);

    @TempDir
    Path folder;

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> Tables.read(file))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll(file.getFileName().toString(), cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "T.PARQUET", "t.arrow", "t.arrows"})
    void everyTypeComesBackFromEveryFormat(String name) {
        for (int rows : new int[] {0, 1, 65, 20_000}) {
            Table table = Tables.random(Tables.TYPES, rows + 3).slice(3, rows);
            DataFiles.write(table, folder.resolve(name));
            Tables.assertSame(Tables.read(folder.resolve(name)), table);
            Tables.assertSelectionsMatch(DataFiles.scan(folder.resolve(name)), table);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow", "t.arrows"})
    void rowsWithoutColumnsKeepTheirCount(String name) {
        DataFiles.write(Tables.random(List.of(), 5000), folder.resolve(name));
        assertThat(Tables.read(folder.resolve(name)).rows()).isEqualTo(5000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow", "t.arrows"})
    void contentDecidesTheFormatBeforeTheName(String name) throws IOException {
        DataFiles.write(SMALL, folder.resolve(name));
        Tables.assertSame(Tables.read(Files.move(folder.resolve(name), folder.resolve("other.pq"))), SMALL);
    }

    @Test
    void badInputIsRefusedWithItsCause() throws IOException {
        assertRefused(folder.resolve("missing.parquet"), "there is no such file");
        assertRefused(Files.createFile(folder.resolve("empty.parquet")), "the file is empty");
        assertRefused(Files.createDirectory(folder.resolve("parts")), "the folder holds no data file");
        assertRefused(Files.writeString(folder.resolve("text.parquet"), "a,b\n1,2\n"), "it is not a Parquet file");
        assertRefused(Files.writeString(folder.resolve("text.arrow"), "a,b\n1,2\n"), "it is not Arrow IPC");
        assertRefused(Files.writeString(folder.resolve("text.txt"), "a,b\n1,2\n"), "scanCsv reads CSV by any name");
        assertRefused(Files.writeString(folder.resolve("secret.parquet"), "PARE....PARE"), "encryption");
    }

    @Test
    void anInterruptIsACancellationAndNotAFaultOfTheFile() {
        Path file = folder.resolve("t.parquet");
        DataFiles.write(SMALL, file);
        Source source = DataFiles.scan(file);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Tables.read(source)).isInstanceOf(QueryCancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        Tables.assertSame(Tables.read(source), SMALL);
    }

    @Test
    void aWriteThatCannotStartSaysWhy() throws IOException {
        Map.of(
                        folder.resolve("t.txt"), "end it with .parquet",
                        folder.resolve("absent/t.parquet"), "its folder does not exist",
                        Files.createDirectory(folder.resolve("d.parquet")), "it is a folder")
                .forEach((path, cause) -> assertThatThrownBy(() -> DataFiles.write(SMALL, path))
                        .isInstanceOf(FileException.class)
                        .hasMessageContainingAll(path.toString(), cause));
    }

    @Test
    void aFailedWriteKeepsTheOldFileAndLeavesNothingBehind() throws IOException {
        Path file = folder.resolve("t.parquet");
        DataFiles.write(SMALL, file);
        Column farOff =
                Column.generate(DataType.timestamp(TimeUnit.SECOND), 1, (out, _, _) -> out.longs()[0] = 1L << 60);

        assertThatThrownBy(() -> DataFiles.write(Tables.of(farOff), file))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("too many for Parquet's milliseconds");
        assertThat(Outside.filesIn(folder)).containsExactly(file);
        Tables.assertSame(Tables.read(file), SMALL);
    }

    @Test
    void replacingAFileKeepsItsPermissionsAndLinks() throws IOException {
        assumeTrue(Files.getFileAttributeView(folder, PosixFileAttributeView.class) != null);
        Path file = Files.createFile(folder.resolve("t.parquet"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.parquet"), file);

        DataFiles.write(SMALL, link);

        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        Tables.assertSame(Tables.read(file), SMALL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow"})
    void aSourceFollowsItsFileWhileTheColumnsStay(String name) {
        Path file = folder.resolve(name);
        DataFiles.write(SMALL, file);
        Source source = DataFiles.scan(file);

        DataFiles.write(Tables.of(DataType.INT32, 7), file);
        assertThat(Tables.values(Tables.read(source))).containsExactly(List.of(7));

        DataFiles.write(Tables.of(DataType.FLOAT32, 7), file);
        assertThatThrownBy(() -> Tables.read(source))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("no longer has the column \"x\" of type i32");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow"})
    void readingCountsAgainstTheMemoryLimit(String name) {
        DataFiles.write(Tables.of(DataType.STRING, "x".repeat(1 << 20)), folder.resolve(name));
        Source source = DataFiles.scan(folder.resolve(name));
        try (MemoryBudget memory = new MemoryBudget(OptionalLong.of(1 << 19));
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            Scan.Reader reader = scan.newReader();
            reader.seek(0);
            int count = reader.next();
            assertThatThrownBy(() -> reader.load(0, null, count)).isInstanceOf(LimitException.class);
        }
    }
}
