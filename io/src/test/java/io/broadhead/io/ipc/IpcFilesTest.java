package io.broadhead.io.ipc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.query.Settings;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Outside;
import io.broadhead.io.RecordedStore;
import io.broadhead.io.Tables;
import io.broadhead.io.bytes.ByteRange;
import io.broadhead.io.format.TableWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IpcFilesTest {
    /// Enough of them make a file that is mapped.
    private static final int MANY_ROWS = 300_000;

    @TempDir
    Path folder;

    private static IpcFormat format(boolean stream, BufferCodec codec, int batchRows) {
        return new IpcFormat(stream, codec, batchRows, true);
    }

    private static Table large() {
        return Tables.of(Column.rowNumbers(MANY_ROWS))
                .plus("s", Column.ofBoxed(DataType.STRING, MANY_ROWS, row -> row % 7 == 0 ? null : "né" + row));
    }

    private Path writeInPieces(Table table, IpcFormat format, int... cuts) throws IOException {
        Path file = folder.resolve(format.codec() + format.ending());
        Context context = Settings.defaults().newContext();
        try (MemoryBudget _ = context.memory();
                OutputStream out = Files.newOutputStream(file);
                TableWriter writer = format.newWriter(table.schema(), file, out, context)) {
            for (int i = 0; i < cuts.length; i++) {
                writer.append(table.slice(cuts[i], (i + 1 < cuts.length ? cuts[i + 1] : table.rows()) - cuts[i]));
            }
            writer.finish();
        }
        return file;
    }

    private static List<Long> morselRows(Source source) {
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            return scan.morsels().stream().map(Scan.Morsel::rows).toList();
        }
    }

    @Test
    void everyLayoutAndCodecTakesATableInPiecesAndIsReadByPyarrow() throws Exception {
        Table table = Tables.random(Tables.TYPES, 2500);
        Map<Path, Table> written = new LinkedHashMap<>();
        for (BufferCodec codec : BufferCodec.values()) {
            for (boolean stream : new boolean[] {false, true}) {
                Path file = writeInPieces(table, format(stream, codec, 1000), 0, 0, 3, 1001, 1500);
                Tables.assertSame(Tables.read(file), table);
                assertThat(morselRows(DataFiles.scan(file))).containsExactly(1000L, 1000L, 500L);
                written.put(file, table);
            }
        }
        assertThat(Outside.differences(written, folder)).isEmpty();
        assertThat(List.of("LZ4.arrow", "ZSTD.arrows"))
                .allMatch(name -> folder.resolve(name).toFile().length()
                        < folder.resolve("NONE.arrow").toFile().length() * 3 / 4);
    }

    @Test
    void everyTypeOfTheCorpusIsWrittenCompressed() throws Exception {
        Map<Path, Table> written = new LinkedHashMap<>();
        for (Path original : Outside.filesIn(Outside.corpus("ipc/cpp-21.0.0"))) {
            Path file = folder.resolve(original.getFileName().toString());
            boolean stream = file.toString().endsWith(".stream");
            written.put(file, Tables.read(original));
            DataFiles.write(written.get(file), file, format(stream, stream ? BufferCodec.ZSTD : BufferCodec.LZ4, 5));
        }
        assertThat(Outside.differences(written, folder)).isEmpty();
    }

    /// The values are those that pyarrow shows.
    @ParameterizedTest
    @ValueSource(strings = {"arrow_file", "stream"})
    void aRepeatedNameGetsASuffix(String ending) {
        Table table = Tables.read(Outside.corpus("ipc/cpp-21.0.0/generated_duplicate_fieldnames." + ending));

        assertThat(table.schema().names()).containsExactly("ints", "ints_duplicated_0", "struct");
        assertThat(Tables.values(table)).hasToString("[[93], [null], [{=-511939576, _duplicated_0=null}]]");
    }

    @Test
    void aMappedBatchIsSharedAmongThreadsAndTakesNoMemory() throws IOException {
        Table table = large();
        Path file = writeInPieces(table, format(false, BufferCodec.NONE, MANY_ROWS), 0);
        Source mapped = DataFiles.scan(file);

        assertThat(morselRows(mapped)).containsExactly(150_000L, 150_000L);
        assertThat(morselRows(IpcSource.of(file, false))).containsExactly(300_000L);
        Tables.assertSelectionsMatch(mapped, table);
        try (MemoryBudget memory = new MemoryBudget(OptionalLong.of(1 << 10));
                Scan scan = mapped.open(mapped.schema(), List.of(), memory)) {
            Scan.Reader reader = scan.newReader();
            reader.seek(1);
            assertThat(reader.load(1, null, reader.next()).get(0)).isEqualTo("né150000");
        }
    }

    @Test
    void rowsFromAMappedFileOutliveIt() throws IOException {
        Table table = large();
        Path file = writeInPieces(table, IpcFormat.FILE, 0);
        Table read = Tables.read(file);

        Files.write(file, new byte[(int) Files.size(file)], StandardOpenOption.WRITE);

        Tables.assertSame(read, table);
    }

    @Test
    void aMappedFileIsCheckedAndFailsTheQueryIfItShrinks() throws IOException {
        Path file = writeInPieces(large(), IpcFormat.FILE, 0);
        Source source = DataFiles.scan(file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, ISO_8859_1).indexOf("©200000")] = 'e';
        Files.write(file, bytes);
        assertThatThrownBy(() -> Tables.read(source))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("\"s\"", "near row 198656", "not UTF-8");

        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            Scan.Reader reader = scan.newReader();
            reader.seek(1);
            int count = reader.next();
            Files.write(file, new byte[10]);
            assertThatThrownBy(() -> reader.load(0, null, count))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("cut short");
            assertThatThrownBy(() -> reader.seek(2))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("cut short");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theRowsAreEstimatedFromTheFirstBatch(boolean stream) throws IOException {
        IpcFormat format = format(stream, BufferCodec.NONE, 1000);
        for (int rows : new int[] {0, 7, 20_500}) {
            assertThat(DataFiles.scan(writeInPieces(Tables.of(Column.rowNumbers(rows)), format, 0))
                            .estimatedRows())
                    .isCloseTo(rows, withinPercentage(1));
        }
    }

    @Test
    void neitherTheBuffersNorTheDictionariesOfOtherColumnsAreFetched() throws IOException {
        Table numbers = Tables.of(Column.rowNumbers(5000));
        Column words = Column.ofBoxed(DataType.dictionary(DataType.STRING), 5000, row -> "word " + row);
        RecordedStore store = new RecordedStore(writeInPieces(numbers.plus("w", words), IpcFormat.FILE, 0));
        Source source = DataFiles.scan(store.path());
        store.takeReads();

        Tables.assertSame(Tables.read(source, numbers.schema(), List.of()), numbers);

        assertThat(store.takeReads().stream().mapToLong(ByteRange::length).sum())
                .isBetween(40_000L, 42_000L);
    }

    @Test
    void aLengthThatNoBytesBearOutTakesNoMemory() throws IOException {
        Table table = Tables.of(Column.rowNumbers(1001));
        byte[] plain = withLength(writeInPieces(table, IpcFormat.STREAM, 0), 1L << 50);
        assertThatThrownBy(() -> IpcStreams.read(new ByteArrayInputStream(plain)))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("truncated");

        byte[] packed = withLength(writeInPieces(table, format(true, BufferCodec.LZ4, 1001), 0), 1L << 30);
        assertThatThrownBy(() -> IpcStreams.read(new ByteArrayInputStream(packed)))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("impossible length");
    }

    /// Changes the first place that gives the size of 1,001 longs.
    private static byte[] withLength(Path file, long length) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int at = IntStream.iterate(0, next -> next + Long.BYTES)
                .filter(next -> bytes.getLong(next) == 8008)
                .findFirst()
                .orElseThrow();
        return bytes.putLong(at, length).array();
    }
}
