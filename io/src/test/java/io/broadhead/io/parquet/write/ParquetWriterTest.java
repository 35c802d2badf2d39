package io.broadhead.io.parquet.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Tables;
import io.broadhead.io.parquet.ParquetFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetWriterTest {
    @TempDir
    Path folder;

    private static Table longs(int rows, LongUnaryOperator value) {
        return Tables.of(Column.generate(
                DataType.INT64,
                rows,
                (out, start, _) -> Arrays.setAll(out.longs(), i -> value.applyAsLong(start + i))));
    }

    private static WrittenFile inPieces(Table table, int pieceRows, WriteOptions options, Context context)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ParquetWriter writer = new ParquetWriter(table.schema(), options, out, context)) {
            for (long start = 0; start < table.rows(); start += pieceRows) {
                writer.append(table.slice(start, pieceRows));
                writer.append(table.slice(0, 0));
            }
            writer.finish();
        }
        return new WrittenFile(out.toByteArray());
    }

    @Test
    void neitherPiecesNorThreadsChangeTheRowGroups() throws IOException {
        Table table = Tables.random(List.of(DataType.STRING, DataType.INT64), 10_000);
        WriteOptions options = WriteOptions.DEFAULTS.with(draft -> draft.rowGroupRows = 3000);
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            for (int pieceRows : new int[] {77, 3000, 4001, 10_000}) {
                WrittenFile file = inPieces(table, pieceRows, options, WrittenFile.context(memory, 1));
                assertThat(file.footer.row_groups)
                        .extracting(group -> group.num_rows)
                        .containsExactly(3000L, 3000L, 3000L, 1000L);
                file.assertHolds(table, folder);
                assertThat(inPieces(table, pieceRows, options, WrittenFile.context(memory, 9)).bytes)
                        .isEqualTo(file.bytes);
            }
            assertThat(memory.reserved()).isZero();
        }
    }

    @Test
    void aTableLargerThanTheMemoryLimitIsWrittenInSmallerRowGroups() throws IOException {
        Table table = Tables.of(Column.ofBoxed(DataType.STRING, 8000, row -> row + "x".repeat(1000)));
        try (MemoryBudget memory = new MemoryBudget(OptionalLong.of(6 << 20))) {
            WrittenFile file = inPieces(table, 100, WriteOptions.DEFAULTS, WrittenFile.context(memory, 1));
            assertThat(file.footer.row_groups).hasSizeBetween(5, 8);
            file.assertHolds(table, folder);
        }
    }

    @Test
    void aValueLargerThanTheMemoryLimitIsRefusedAndAllIsGivenBack() {
        Table table = Tables.of(DataType.STRING, "x".repeat(1 << 20));
        try (MemoryBudget memory = new MemoryBudget(OptionalLong.of(1 << 19))) {
            assertThatThrownBy(() -> inPieces(table, 1, WriteOptions.DEFAULTS, WrittenFile.context(memory, 1)))
                    .isInstanceOf(LimitException.class);
            assertThat(memory.reserved()).isZero();
        }
    }

    @Test
    void aFailureOfTheOutputOnAnyThreadIsRaised() {
        OutputStream full = new OutputStream() {
            private int room = 100_000;

            @Override
            public void write(int value) throws IOException {
                if (--room < 0) {
                    throw new IOException("the disk is full");
                }
            }
        };
        Table table = longs(600_000, row -> row * row);
        assertThatThrownBy(() -> DataFiles.write(table, full, ParquetFormat.DEFAULTS))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("the disk is full");
    }

    @Test
    void anInterruptCancelsTheWrite() {
        Table table = longs(10, row -> row);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> WrittenFile.of(table)).isInstanceOf(QueryCancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aDictionaryIsKeptForAsLongAsItPays() throws IOException {
        Map<LongUnaryOperator, List<Encoding>> cases = Map.of(
                row -> row % 5000, List.of(Encoding.RLE_DICTIONARY),
                row -> row, List.of(Encoding.PLAIN),
                row -> row / 8, List.of(Encoding.PLAIN),
                row -> row < 20_000 ? row % 3 : row, List.of(Encoding.RLE_DICTIONARY, Encoding.PLAIN),
                row -> row < 3000 ? 0 : row, List.of(Encoding.PLAIN));
        for (Map.Entry<LongUnaryOperator, List<Encoding>> expected : cases.entrySet()) {
            Table table = longs(40_000, expected.getKey());
            WrittenFile file = WrittenFile.of(table, draft -> draft.pageRows = 4000);
            assertThat(file.encodings()).isEqualTo(expected.getValue());
            assertThat(file.chunk().meta_data.isSetDictionary_page_offset())
                    .isEqualTo(expected.getValue().contains(Encoding.RLE_DICTIONARY));
            assertThat(file.statistics().distinct_count)
                    .isEqualTo(expected.getValue().contains(Encoding.PLAIN) ? 0 : 5000);
            file.assertHolds(table, folder);
        }
    }

    @Test
    void wordsGetOneCodeWhetherTheyLieNearTheFirstOrFar() throws IOException {
        long[] far = {Long.MIN_VALUE, Long.MAX_VALUE, 65_535, 65_536, -65_536, -65_537, 1L << 32};
        for (long first : new long[] {0, Long.MAX_VALUE}) {
            Table table =
                    longs(30_000, row -> first + (row % 3000 == 2999 ? far[(int) row / 3000 % far.length] : row % 50));
            WrittenFile file = WrittenFile.of(table, draft -> draft.rowGroupRows = 22_000);
            assertThat(file.statistics().distinct_count).isEqualTo(57);
            file.assertHolds(table, folder);
        }
    }

    @Test
    void anEnumsDictionaryListsAllItsCategoriesInOrderAndItsBoundsOnlyThoseThatOccur() {
        WrittenFile file = WrittenFile.of(Tables.of(DataType.enumOf(List.of("z", "m", "a", "k")), "k", "m"), draft -> {
            draft.codec = Codec.NONE;
            draft.dictionaries = false;
        });
        assertThat(new String(file.bytes, ISO_8859_1)).contains("\1\0\0\0z\1\0\0\0m\1\0\0\0a\1\0\0\0k");
        assertThat(file.statistics().getMin_value()).asString(UTF_8).isEqualTo("k");
        assertThat(file.statistics().getMax_value()).asString(UTF_8).isEqualTo("m");
    }

    @Test
    void longValuesEndPagesEarly() throws IOException {
        Table table = Tables.of(Column.ofBoxed(DataType.STRING, 60, row -> row + "x".repeat(100_000)));
        WrittenFile file = WrittenFile.of(table, draft -> draft.codec = Codec.NONE);
        assertThat(file.pages()).allMatch(page -> page.compressed_page_size < 1_400_000);
        file.assertHolds(table, folder);
    }

    @Test
    void aRowOfManyBatchesStaysInOnePage() throws IOException {
        List<List<Long>> nested = LongStream.range(0, 3000)
                .mapToObj(i -> LongStream.range(0, i % 5).boxed().toList())
                .toList();
        Table table = Tables.of(DataType.list(DataType.list(DataType.INT64)), nested, null, List.of(), nested);
        WrittenFile file = WrittenFile.of(table, draft -> draft.pageRows = 1);
        assertThat(file.pages()).extracting(page -> page.first_row_index).containsExactly(0L, 1L, 2L, 3L);
        file.assertHolds(table, folder);
    }

    @Test
    void theOffsetIndexTilesTheChunkWithItsPages() {
        WrittenFile file = WrittenFile.of(longs(2500, row -> row % 7), draft -> draft.pageRows = 1000);
        ColumnMetaData chunk = file.chunk().meta_data;
        long next = chunk.data_page_offset;
        long row = 0;
        for (PageLocation page : file.pages()) {
            assertThat(page.offset).isEqualTo(next);
            assertThat(page.first_row_index).isEqualTo(row);
            next += page.compressed_page_size;
            row += file.read(new PageHeader(), page.offset).data_page_header.num_values;
        }
        assertThat(row).isEqualTo(2500);
        assertThat(next).isEqualTo(chunk.dictionary_page_offset + chunk.total_compressed_size);
    }

    @Test
    void checksumsCanBeLeftOut() {
        Table table = longs(1, row -> row);
        assertThat(WrittenFile.of(table).read(new PageHeader(), 4).isSetCrc()).isTrue();
        assertThat(WrittenFile.of(table, draft -> draft.checksums = false)
                        .read(new PageHeader(), 4)
                        .isSetCrc())
                .isFalse();
    }
}
