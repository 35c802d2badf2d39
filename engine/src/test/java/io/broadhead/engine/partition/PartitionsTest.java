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
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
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
