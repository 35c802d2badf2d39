package io.broadhead.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    /// Among this many keys some share the 32 bits of hash that a slot holds.
    private static final int KEYS = 400_000;

    @Test
    void givesEqualKeysOneIdAndOthersTheirOwn() {
        KeyTable table = new KeyTable(List.of(DataType.STRING, DataType.INT64), MemoryBudget.byDefault());
        Map<List<Object>, Integer> expected = new HashMap<>();
        Random random = new Random(3);
        Vec[] keys = {new Vec(DataType.STRING, 1000), new Vec(DataType.INT64, 1000)};
        int[] ids = new int[1000];
        for (int batch = 0; batch < 2 * KEYS / ids.length; batch++) {
            keys[0].clearText();
            Stream.of(keys).forEach(Vec::allowNulls);
            for (int row = 0; row < ids.length; row++) {
                int pick = random.nextInt(KEYS);
                keys[0].set(row, pick % 7 == 0 ? null : "key".repeat(pick % 8));
                keys[1].set(row, pick % 1001 == 0 ? null : (Object) (long) (pick / 3));
            }
            table.intern(keys, ids.length, ids);
            for (int row = 0; row < ids.length; row++) {
                int id = ids[row];
                assertThat(expected.computeIfAbsent(Arrays.asList(keys[0].get(row), keys[1].get(row)), _ -> id))
                        .isEqualTo(id);
            }
        }
        assertThat(table.size()).isEqualTo(expected.size());
        expected.forEach((key, id) -> assertThat(Arrays.asList(
                        table.keys().get(0).get(id), table.keys().get(1).get(id)))
                .isEqualTo(key));
    }
}
