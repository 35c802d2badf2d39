package io.broadhead.engine.hash;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;

/// Numbers the distinct keys that one worker sees. With no keys there is one group.
public final class Grouper {
    private final KeyTable table;
    private final DirectIndex index;
    private final Vec[] unknownKeys;
    private int[] unknownRows = {};
    private int[] unknownIds = {};

    public Grouper(List<DataType> types, MemoryBudget memory) {
        this.table = new KeyTable(types, memory);
        this.index = new DirectIndex(types.size(), memory);
        this.unknownKeys = types.stream().map(type -> new Vec(type, 1)).toArray(Vec[]::new);
    }

    public int size() {
        return unknownKeys.length == 0 ? 1 : table.size();
    }

    /// The distinct keys, by id.
    public List<Vec> keys() {
        return table.keys();
    }

    /// Gives each of the first `count` rows its group's id.
    public void assign(Vec[] keys, int count, int[] ids) {
        if (keys.length == 0) {
            Arrays.fill(ids, 0, count, 0);
            return;
        }
        if (!index.load(keys, count)) {
            table.intern(keys, count, ids);
        } else if (!index.lookUp(count, ids)) {
            internUnknown(keys, count, ids);
            var _ = index.lookUp(count, ids);
        }
    }

    private void internUnknown(Vec[] keys, int count, int[] ids) {
        if (unknownRows.length < count) {
            unknownRows = new int[ids.length];
            unknownIds = new int[ids.length];
        }
        int found = index.listUnknown(count, ids, unknownRows);
        for (int k = 0; k < keys.length; k++) {
            unknownKeys[k].ensureCapacity(found);
            unknownKeys[k].gather(keys[k], unknownRows, found);
        }
        table.intern(unknownKeys, found, unknownIds);
        for (int i = 0; i < found; i++) {

            index.remember(unknownRows[i], unknownIds[i]);
        }
    }

    public void clear() {
        table.clear();
        index.forget();
    }
}
