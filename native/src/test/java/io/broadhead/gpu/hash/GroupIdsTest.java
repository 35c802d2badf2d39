package io.broadhead.gpu.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.Tables;
import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.table.DeviceTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Group numbers are those that a map of boxed keys gives.
class GroupIdsTest {
    private static void check(Table table, String... keys) {
        List<Column> columns = Stream.of(keys).map(table::column).toList();
        Map<List<Object>, Integer> numbers = new HashMap<>();
        List<Integer> firstRows = new ArrayList<>();
        int[] ids = new int[(int) table.rows()];
        for (int i = 0; i < ids.length; i++) {
            int row = i;
            ids[row] = numbers.computeIfAbsent(
                    columns.stream().map(column -> key(column.get(row))).toList(), _ -> {
                        firstRows.add(row);
                        return firstRows.size() - 1;
                    });
        }
        var _ = TestDevice.with(work -> {
            DeviceTable rows = DeviceTable.of(work, table);
            GroupIds groups =
                    GroupIds.of(work, Stream.of(keys).map(rows::column).toList(), rows.rows());
            assertThat(work.readInts(groups.ids(), ids.length))
                    .as("%s", List.of(keys))
                    .isEqualTo(ids);
            assertThat(work.readInts(
                            groups.firstRows().rows(),
                            work.settle(groups.firstRows().count())))
                    .isEqualTo(firstRows.stream().mapToInt(row -> row).toArray());
            return groups;
        });
    }

    /// Boxed NaNs are equal already.
    private static Object key(Object value) {
        return value instanceof Float || value instanceof Double ? ((Number) value).doubleValue() + 0.0 : value;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1100})
    void numbersKeysOfEveryType(int rows) {
        Table table = Tables.mixed(rows);
        table.schema().names().forEach(name -> check(table, name));
        check(table);
        check(table, "bool", "codes", "coded_i16", "no_codes");
        check(table, "codes", "key", "partly_coded");
    }

    @Test
    void equalEntriesOfADictionaryAreOneKey() {
        DataType type = DataType.dictionary(DataType.FLOAT64);
        List<Double> values = List.of(0.0, -0.0, Double.NaN, 1.5, Double.longBitsToDouble(-1));
        check(Tables.of(Map.of("x", Column.ofBoxed(type, 40, row -> values.get((int) row % 5))), 40), "x");
    }

    @Test
    void theTableGrowsForManyMultiplesOfAPowerOfTwo() {
        check(Tables.longs(70_000, row -> (row % 68_000) << 40), "x");
    }

    @Test
    void aSkewedKeyFitsTheFirstTable() {
        check(Tables.longs(40_000, row -> row % 10 == 0 ? row : -1), "x");
    }
}
