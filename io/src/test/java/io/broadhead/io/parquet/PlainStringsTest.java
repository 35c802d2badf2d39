package io.broadhead.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Tables;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.parquet.write.Codec;
import io.broadhead.io.parquet.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Pages of plain strings that become a column's text as they are.
class PlainStringsTest {
    private static final List<LongFunction<Object>> SHAPES = List.of(
            row -> "0123456789é".substring((int) (row % 12)),
            row -> "東".repeat((int) (row * row % 101)) + row,
            row -> row % 7 == 0 || row / 1500 == 1 ? null : "x".repeat((int) (row % 300)),
            row -> row % 400 == 399 ? "one of few long strings " + row : "s" + row,
            row -> row == 3333 ? "é".repeat(100_000) : row < 2000 || row % 3 > 0 ? "a string of row " + row : null);

    @TempDir
    Path folder;

    private static Table table(LongFunction<Object> shape, int rows) {
        return Tables.of(Column.ofBoxed(DataType.STRING, rows, shape));
    }

    private Path write(Table table, Codec codec, int pageRows) {
        Path file = folder.resolve("t.parquet");
        WriteOptions options = WriteOptions.DEFAULTS.with(draft -> {
            draft.codec = codec;
            draft.level = codec.usualLevel();
            draft.pageRows = pageRows;
            draft.dictionaries = false;
            draft.checksums = false;
        });
        DataFiles.write(table, file, new ParquetFormat(ReadOptions.DEFAULTS, options));
        return file;
    }

    @ParameterizedTest
    @EnumSource(Codec.class)
    void stringsOfAnyLengthComeBackInOneChunk(Codec codec) {
        for (LongFunction<Object> shape : SHAPES) {
            for (int pageRows : new int[] {100, 1 << 14}) {
                Table table = table(shape, 5000);
                Table read = Tables.readByColumn(DataFiles.scan(write(table, codec, pageRows)));

                Tables.assertSame(read, table);
                assertThat(read.column("x").chunks()).hasSize(1);
            }
        }
    }

    @Test
    void aPageIsNotKeptForAFewLongStrings() {
        Table read = Tables.readByColumn(DataFiles.scan(write(table(SHAPES.get(3), 5000), Codec.ZSTD, 1000)));

        assertThat(read.column("x").chunks().getFirst().text())
                .singleElement()
                .satisfies(text -> assertThat(text.byteSize()).isLessThan(500));
    }

    @Test
    void aChangedByteHasTheEffectThatItHasOnBatches() throws IOException {
        Path file = write(table(row -> SHAPES.get((int) (row % 3)).apply(row), 60), Codec.NONE, 25);
        byte[] whole = Files.readAllBytes(file);
        int pages = whole.length - 8 - LittleEndian.getInt(whole, whole.length - 8);
        Random random = new Random(1);
        int refused = 0;
        for (int copy = 0; copy < 1000; copy++) {
            byte[] bytes = whole.clone();
            bytes[4 + random.nextInt(copy % 2 == 0 ? 60 : pages - 4)] ^= (byte) (1 << random.nextInt(8));
            Source source = DataFiles.scan(Files.write(file, bytes, StandardOpenOption.WRITE));
            Optional<List<List<Object>>> inBatches = unlessRefused(() -> Tables.read(source));

            assertThat(unlessRefused(() -> Tables.readByColumn(source))).isEqualTo(inBatches);
            refused += inBatches.isEmpty() ? 1 : 0;
        }
        assertThat(refused).isBetween(100, 900);
    }

    private static Optional<List<List<Object>>> unlessRefused(Supplier<Table> reading) {
        try {
            return Optional.of(Tables.values(reading.get()));
        } catch (FileException _) {
            return Optional.empty();
        }
    }
}
