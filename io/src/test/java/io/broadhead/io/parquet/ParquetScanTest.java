package io.broadhead.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Tables;
import io.broadhead.io.ipc.EmbeddedSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetScanTest {
    @TempDir
    Path folder;

    private Path write(Table table) {
        DataFiles.write(table, folder.resolve("t.parquet"));
        return folder.resolve("t.parquet");
    }

    @Test
    void stringsOfADictionaryPageStayCodes() {
        Table table = Tables.read(write(Tables.of(Column.ofBoxed(DataType.STRING, 40_000, row -> "k" + row % 3))));
        assertThat(table.column("x").chunks())
                .singleElement()
                .extracting(chunk -> chunk.codebook().size())
                .isEqualTo(3);
    }

    @Test
    void aPageIsReadOnlyWhenItsRowsAreAskedFor() throws IOException {
        Path file = write(Tables.of(Column.ofBoxed(DataType.INT64, 20_000, row -> row)));
        byte[] bytes = Files.readAllBytes(file);
        bytes[100] ^= 1;
        Source source = DataFiles.scan(Files.write(file, bytes));
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            Scan.Reader reader = scan.newReader();
            reader.seek(0);
            for (int passed = 0; passed < 20_000; ) {
                passed += reader.next();
            }
            assertThat(reader.load(0, new int[] {0}, 1).get(0)).isEqualTo(9L * Batch.MAX_ROWS);
        }
        assertThatThrownBy(() -> Tables.read(source))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("the column \"x\"", "t.parquet", "near row 0", "checksum does not match");
    }

    @Test
    void morselsMayStartInsideAPage() {
        Table table = Tables.random(List.of(DataType.STRING, DataType.INT64), 20_000);
        Source source = DataFiles.scan(write(table));
        System.setProperty("broadhead.test.morselRows", "777");
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            assertThat(scan.morsels()).hasSize(25);
            Tables.assertSame(Tables.read(source), table);
            Tables.assertSelectionsMatch(source, table);
        } finally {
            System.clearProperty("broadhead.test.morselRows");
        }
    }

    @Test
    void secondsAreWrittenAsMilliseconds() {
        Instant time = Instant.parse("1969-07-20T20:17:40Z");
        Tables.assertSame(
                Tables.read(write(Tables.of(DataType.timestamp(TimeUnit.SECOND, "+05:30"), time))),
                Tables.of(DataType.timestamp(TimeUnit.MILLISECOND, "+05:30"), time));
    }

    private void assertRefused(Consumer<FileMetaData> change, String cause) throws IOException {
        Path file = write(Tables.of(DataType.INT32, 1, 300, 3));
        Footers.edit(file, change);
        assertThatThrownBy(() -> Tables.read(file))
                .isInstanceOf(FileException.class)
                .hasMessageContaining(cause);
    }

    private static void setRows(FileMetaData metadata, long rows) {
        metadata.setNum_rows(rows).row_groups.getFirst().setNum_rows(rows);
        Footers.firstChunk(metadata).setNum_values(rows);
    }

    @Test
    void aFooterThatDisagreesWithThePagesIsRefused() throws IOException {
        assertRefused(metadata -> setRows(metadata, 4), "pages end before its rows do");
        assertRefused(metadata -> setRows(metadata, 2), "more rows than its row group");
        assertRefused(metadata -> metadata.setNum_rows(4), "do not add up");
        assertRefused(metadata -> Footers.firstChunk(metadata).setCodec(CompressionCodec.GZIP), "not valid GZIP");
        assertRefused(
                metadata -> metadata.schema.getLast().setLogicalType(LogicalType.INTEGER(new IntType((byte) 8, true))),
                "does not fit the type i8");
    }

    @Test
    void aFeatureThatIsNotReadIsRefusedByName() throws IOException {
        assertRefused(metadata -> Footers.firstChunk(metadata).setCodec(CompressionCodec.LZO), "the codec LZO");
        assertRefused(
                metadata -> metadata.row_groups.getFirst().columns.getFirst().setFile_path("other.parquet"),
                "column data in another file");
        assertRefused(
                metadata -> metadata.schema.getLast().setLogicalType(null).setConverted_type(ConvertedType.UTF8),
                "the type str stored as INT32");
    }

    @Test
    void stringsThatTheArrowSchemaCallsAnEnumBecomeItsCodes() throws IOException {
        DataType level = DataType.enumOf(List.of("low", "high"));
        String declared = EmbeddedSchema.encode(Tables.of(level).schema());
        Consumer<FileMetaData> declare =
                metadata -> metadata.key_value_metadata.getFirst().setValue(declared);

        // Few rows are written plain, and many with a dictionary.
        for (int rows : new int[] {3, 300}) {
            LongFunction<Object> value =
                    row -> Arrays.asList("high", null, "low").get((int) row % 3);
            Path file = write(Tables.of(Column.ofBoxed(DataType.STRING, rows, value)));
            Footers.edit(file, declare);
            Tables.assertSame(Tables.read(file), Tables.of(Column.ofBoxed(level, rows, value)));
        }
        Path stray = write(Tables.of(DataType.STRING, "mid"));
        Footers.edit(stray, declare);
        assertThatThrownBy(() -> Tables.read(stray))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("not among its enum's categories");
    }

    @Test
    void aListInTheFooterIsNotSizedByItsStatedLength() throws IOException {
        // The field of the schema, as a list of 2^31 - 1 structures.
        byte[] footer = {0x29, (byte) 0xFC, -1, -1, -1, -1, 0x07};
        Path file = folder.resolve("t.parquet");
        Files.write(
                file,
                ByteBuffer.allocate(19)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put("PAR1".getBytes(UTF_8))
                        .put(footer)
                        .putInt(footer.length)
                        .put("PAR1".getBytes(UTF_8))
                        .array());

        assertThatThrownBy(() -> DataFiles.scan(file))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("its footer is incomplete");
    }

    @Test
    void nullCountsAreBelievedOnlyOfWritersThatGetThemRight() throws IOException {
        Path file = write(Tables.of(DataType.STRING, "a", null, null));
        List<String> columns = List.of("x");

        Footers.edit(file, metadata -> metadata.setCreated_by("parquet-cpp-arrow version 23.0.1"));
        assertThat(DataFiles.scan(file).counts(columns)).hasValue(new Source.Counts(3, Map.of("x", 2L)));
        Footers.edit(file, metadata -> Footers.firstChunk(metadata).statistics.setNull_count(4));
        assertThat(DataFiles.scan(file).counts(columns)).isEmpty();
        for (String writer : List.of(
                "parquet-cpp version 1.5.1-SNAPSHOT",
                "parquet-cpp-arrow version 5.0.0",
                "Arrow2 - Native Rust implementation of Arrow")) {
            Footers.edit(
                    file,
                    metadata -> Footers.firstChunk(metadata.setCreated_by(writer))
                            .statistics
                            .setNull_count(0));

            assertThat(DataFiles.scan(file).counts(columns)).isEmpty();
            assertThat(DataFiles.scan(file).statistics("x").mayHaveNulls()).isTrue();
        }
    }
}
