package io.broadhead.engine.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
    private static Context context(int threads) {
        return new Context(MemoryBudget.byDefault(), threads, Simd.best(), Thread.currentThread());
    }

    private static Table table(Column key) {
        return new Table(Schema.of(List.of("k"), List.of(key.type())), List.of(key), key.length());
    }

    private static Column column(DataType type, @Nullable Object... values) {
        return Column.ofBoxed(type, values.length, row -> values[(int) row]);
    }

    @Test
    void makesOneKeyOfTheZerosOfTheNansAndOfNull() {
        Table table =
                table(column(DataType.FLOAT64, 0.0, Double.NaN, null, -0.0, Double.longBitsToDouble(-1), null, 2.0));
        GroupIds groups = GroupIds.of(table, List.of("k"), context(1));
        assertThat(groups.ids()).containsExactly(0, 1, 2, 0, 1, 2, 3);
        assertThat(groups.firstRows()).containsExactly(0, 1, 2, 6);
    }

    @Test
    void hasOneGroupWithoutKeysAndNoneWithoutRows() {
        Table table = table(column(DataType.INT32, 4, 5));
        assertThat(Partitions.of(GroupIds.of(table, List.of(), context(1)), context(1))
                        .starts())
                .containsExactly(0, 2);
        assertThat(Partitions.of(GroupIds.of(table.slice(0, 0), List.of("k"), context(1)), context(1))
                        .count())
                .isZero();
    }

    @Test
    void sortsEachPartitionStably() {
        Table table = table(column(DataType.STRING, "b", "a", "b", "a", "b", "b"))
                .plus("t", column(DataType.INT32, 2, null, 1, 7, 2, 3));
        Partitions partitions = Partitions.of(GroupIds.of(table, List.of("k"), context(1)), context(1));
        assertThat(partitions.starts()).containsExactly(0, 4, 6);
        assertThat(partitions.rows()).containsExactly(0, 2, 4, 5, 1, 3);
        assertThat(partitions
                        .sortedBy(table, List.of(new Step.Ordering("t", SortOrder.DESCENDING)), context(1))
                        .rows())
                .containsExactly(5, 0, 4, 2, 3, 1);
    }

    /// Each pattern takes another way: runs that span stripes, runs and then a fall, packed digits with nulls and
    /// codes, and digits that outgrow a word.
    @ParameterizedTest
    @CsvSource({"3, 0, 1", "70000, 0, 1", "3, 290000, 1", "3, 100000, 1", "0, 0, 1", "0, 0, 1000000000000"})
    void numbersKeysOfEveryPatternByFirstAppearance(int run, int fallAt, long scale) {
        int rows = 300_000;
        List<Column> keys = new ArrayList<>();
        if (run > 0) {
            keys.add(Column.ofBoxed(DataType.INT32, rows, row -> (row < fallAt ? row : row - fallAt) / run - 7));
        } else {
            int[] drawn = new SplittableRandom(1).ints(rows, 0, rows / 2).toArray();
            keys.add(Column.ofBoxed(
                    DataType.INT64,
                    rows,
                    row -> drawn[(int) row] % 11 == 0 ? null : (Object) ((drawn[(int) row] / 7 - 50) * scale)));
            keys.add(Column.ofBoxed(DataType.UINT32, rows, row -> drawn[(int) row] % 2 * 4_000_000_000L));
            DataType text = DataType.dictionary(DataType.STRING);
            keys.add(new Column(
                    text,
                    IntStream.of(0, rows / 2)
                            .mapToObj(half -> Column.ofBoxed(
                                            text,
                                            rows / 2,
                                            row -> drawn[half + (int) row] % 5 == 0
                                                    ? null
                                                    : "s" + drawn[half + (int) row] % 7)
                                    .chunks()
                                    .getFirst())
                            .toList()));
        }
        Table table = new Table(Schemas.numbered(keys.stream().map(Column::type).toList()), keys, rows);
        List<List<Object>> values =
                Stream.<List<Object>>generate(ArrayList::new).limit(rows).toList();
        for (Column key : keys) {
            Iterator<List<Object>> next = values.iterator();
            key.forEachBatch((batch, count) ->
                    IntStream.range(0, count).forEach(row -> next.next().add(batch.get(row))));
        }
        Map<List<Object>, Integer> seen = new HashMap<>();
        int[] expected = values.stream()
                .mapToInt(key -> seen.computeIfAbsent(key, _ -> seen.size()))
                .toArray();

        GroupIds groups = GroupIds.of(table, table.schema().names(), context(3));
        assertThat(Arrays.mismatch(groups.ids(), expected)).isEqualTo(-1);
        int[] firstRows = new int[seen.size()];
        for (int row = rows - 1; row >= 0; row--) {
            firstRows[expected[row]] = row;
        }
        assertThat(Arrays.mismatch(groups.firstRows(), firstRows)).isEqualTo(-1);
    }

    /// The larger cases share hashes between keys, and overflow a stripe's table.
    @ParameterizedTest
    @CsvSource({"200000, 1, 3", "200000, 100, 3", "600000, 400000, 1", "600000, 400000, 3", "1600000, 50000000, 1"})
    void numbersGroupsByFirstAppearanceAndKeepsRowsInOrder(int rows, int keys, int threads) {
        int[] drawn = new SplittableRandom(rows).ints(rows, 0, keys).toArray();
        Column key = Column.generate(DataType.INT64, rows, (out, start, count) -> {
            for (int i = 0; i < count; i++) {
                out.longs()[i] = (long) drawn[(int) start + i] << 32;
            }
        });
        Map<Integer, Integer> seen = new HashMap<>();
        int[] expected = Arrays.stream(drawn)
                .map(value -> seen.computeIfAbsent(value, _ -> seen.size()))
                .toArray();
        Table whole = table(key);
        Table chunked = Table.concat(whole.schema(), List.of(whole.slice(0, 12_345), whole.slice(12_345, rows)));

        GroupIds groups = GroupIds.of(chunked, List.of("k"), context(threads));

        assertThat(Arrays.mismatch(groups.ids(), expected)).isEqualTo(-1);
        int[] arranged = IntStream.range(0, rows)
                .mapToLong(row -> (long) expected[row] << 32 | row)
                .sorted()
                .mapToInt(pair -> (int) pair)
                .toArray();
        assertThat(Arrays.mismatch(Partitions.of(groups, context(threads)).rows(), arranged))
                .isEqualTo(-1);
    }
}
