package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Schema;
import io.broadhead.io.DataFiles;
import io.broadhead.io.RecordedStore;
import io.broadhead.io.Tables;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.RangeReader;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherFileSystemsTest {
    @TempDir
    Path folder;

    /// Columns `c0`, `c1` and so on of random numbers, which do not compress.
    private static Table numbers(int columns, int rows) {
        Table table = new Table(Schema.of(List.of(), List.of()), List.of(), rows);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < columns; i++) {
            table = table.plus(
                    "c" + i,
                    Column.generate(
                            DataType.INT64, rows, (out, _, _) -> Arrays.setAll(out.longs(), _ -> random.nextLong())));
        }
        return table;
    }

    private RecordedStore recorded(Table table) {
        DataFiles.write(table, folder.resolve("t.parquet"));
        return new RecordedStore(folder.resolve("t.parquet"));
    }

    private static long total(List<ByteRange> reads) {
        return reads.stream().mapToLong(ByteRange::length).sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow"})
    void aFileInAZipArchiveIsRead(String name) throws IOException {
        Table table = Tables.random(List.of(DataType.STRING, DataType.INT64), 20_000);
        DataFiles.write(table, folder.resolve(name));

        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("t.zip"), Map.of("create", "true"))) {
            Tables.assertSame(Tables.read(Files.copy(folder.resolve(name), zip.getPath(name))), table);
            assertThatThrownBy(() -> DataFiles.scan(zip.getPath("other.parquet")))
                    .isInstanceOf(FileException.class)
                    .hasMessageContainingAll("other.parquet", "no such file");
        }
    }

    @Test
    void neighbouringColumnsComeInOneRequestAndOthersAreNotFetched() {
        Table table = numbers(12, 20_000);
        RecordedStore file = recorded(table);
        Source source = DataFiles.scan(file.path(), ParquetFormat.DEFAULTS);
        assertThat(file.takeReads()).as("the footer").hasSize(1);

        Table wanted = table.select(List.of("c9", "c2", "c3", "c4"));
        Tables.assertSame(Tables.read(source, wanted.schema(), List.of()), wanted);

        List<ByteRange> reads = file.takeReads();
        assertThat(reads).as("the footer, c9, and c2 to c4").hasSize(3);
        assertThat(total(reads)).isBetween(4 * 160_000L, 4 * 160_000L + 5000);
    }

    @Test
    void aCountFetchesOnlyTheFooter() {
        RecordedStore file = recorded(numbers(2, 20_000));
        Source source = DataFiles.scan(file.path());
        file.takeReads();

        assertThat(Tables.read(source, source.schema().select(List.of()), List.of())
                        .rows())
                .isEqualTo(20_000);
        assertThat(total(file.takeReads())).isLessThan(1000);
    }

    @Test
    void readsThatFollowOneAnotherFetchEverFurtherAheadAndNoByteTwice() throws IOException {
        byte[] bytes = new byte[1 << 20];
        new Random(1).nextBytes(bytes);
        RecordedStore file = new RecordedStore(Files.write(folder.resolve("bytes"), bytes));

        try (MemoryBudget memory = MemoryBudget.byDefault();
                InputFile input = InputFile.open(file.path())) {
            RangeReader.Window window = new RangeReader(input, memory).openAll();
            for (int at = 0; at + 777 <= bytes.length; at += 777) {
                assertThat(window.read(at, 777)
                                .mismatch(MemorySegment.ofArray(bytes).asSlice(at, 777)))
                        .isEqualTo(-1);
            }
            List<ByteRange> reads = file.takeReads();
            assertThat(reads).hasSizeLessThan(12);
            assertThat(total(reads)).isEqualTo(bytes.length);

            assertThat(window.read(5, 1).get(ValueLayout.JAVA_BYTE, 0)).isEqualTo(bytes[5]);
            assertThat(total(file.takeReads())).isLessThan(2000);
        }
    }
}
