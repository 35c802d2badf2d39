package io.broadhead.io.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.Outside;
import io.broadhead.io.Tables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IpcStreamsTest {
    private static byte[] bytesOf(Table table) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        IpcStreams.write(table, out);
        return out.toByteArray();
    }

    private static Table read(byte[] bytes) {
        return IpcStreams.read(new ByteArrayInputStream(bytes));
    }

    @Test
    void onePipeCarriesManyTables() {
        List<Table> tables = List.of(
                Tables.random(
                        Tables.TYPES.stream()
                                .map(type -> DataType.dictionary(type.decoded()))
                                .distinct()
                                .toList(),
                        3000),
                Tables.random(Tables.TYPES, 0),
                Tables.of(DataType.dictionary(DataType.STRING), null, null),
                Tables.random(List.of(DataType.BOOLEAN, DataType.timestamp(TimeUnit.SECOND)), 70_000));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        tables.forEach(table -> IpcStreams.write(table, out));

        InputStream in = new ByteArrayInputStream(out.toByteArray());
        tables.forEach(table -> Tables.assertSame(IpcStreams.read(in), table));
        assertThatThrownBy(() -> IpcStreams.read(in))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("empty");
    }

    @Test
    void chunksWithTheirOwnDictionariesAreUnified() {
        DataType type = DataType.dictionary(DataType.STRING);
        Table first = Tables.of(type, "a", null, "b");
        Table both = Table.concat(first.schema(), List.of(first, Tables.of(type, "c", "b")));
        assertThat(Tables.values(read(bytesOf(both)).column("x"))).containsExactly("a", null, "b", "c", "b");
    }

    @Test
    void aStreamThatStopsEarlyIsNeverAShorterTable() {
        byte[] whole = bytesOf(Tables.random(List.of(DataType.dictionary(DataType.STRING)), 9));
        for (int length = 4; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(cut))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining("truncated");
        }
    }

    @Test
    void valuesThatBreakTheirTypeAreRefused() {
        Column tooLong = Column.generate(DataType.decimal(3, 0), 1, (out, _, _) -> out.longs()[0] = -1000);
        Column tooWide = Column.generate(DataType.decimal(20, 0), 1, (out, _, _) -> out.setWords(0, -1, 5));
        Column notText =
                Column.generate(DataType.STRING, 1, (out, _, _) -> out.setText(0, new byte[] {'a', (byte) 0xC3}, 0, 2));
        Map.of(tooLong, "does not fit the type (decimal 3 0)", tooWide, "(decimal 20 0)", notText, "not UTF-8")
                .forEach((column, cause) -> assertThatThrownBy(() -> read(bytesOf(Tables.of(column))))
                        .isInstanceOf(FileException.class)
                        .hasMessageContaining(cause));
    }

    @Test
    void theCorpusReadsAsInPyarrow(@TempDir Path scratch) throws Exception {
        Map<Path, Table> tables = new LinkedHashMap<>();
        for (Path file : Outside.filesIn(Outside.corpus("ipc"))) {
            // IpcFilesTest has those whose names repeat.
            if (!file.toString().contains("duplicate_fieldnames")) {
                tables.put(file, Tables.read(file));
            }
        }
        assertThat(tables).isNotEmpty();
        assertThat(Outside.differences(tables, scratch)).isEmpty();
    }
}
