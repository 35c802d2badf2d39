package io.broadhead.engine.hash;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;

/// Numbers the distinct keys that one worker sees. With no keys there is one group.
public final class Grouper {
    /// What to do with a table that has grown.
    public enum Verdict {
        GO_ON,
        /// It has outgrown the cache, so a fresh one should take over.
        START_AFRESH,
        /// So few keys repeat that no table of a useful size would hold them.
        GIVE_UP
    }

    private static final int KEYS_TO_JUDGE = 1 << 17;
    private static final int MOST_KEYS = 1 << 21;

    /// Fewer repeats than one in this many rows, among [#KEYS_TO_JUDGE] keys, suggest well over a million keys.
    private static final int ROWS_PER_REPEAT = 24;

    private final KeyTable table;
    private final DirectIndex index;
    private final Vec[] unknownKeys;
    private boolean indexed;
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
        indexed = index.load(keys, count);
        if (!indexed) {
            table.intern(keys, count, ids);
        } else if (!index.lookUp(count, ids)) {
            internUnknown(keys, count, ids);
            var _ = index.lookUp(count, ids);
        }
    }

    /// Lists the first row of each of the groups from `known` up to `size`, which a batch added, and gives how many.
    public static int firstRows(int[] ids, int known, int size, int[] rows) {
        int found = 0;
        for (int row = 0; found < size - known; row++) {
            rows[found] = row;
            found += ids[row] == known + found ? 1 : 0;
        }
        return found;
    }

    /// Judges the table, given how many rows it has seen.
    public Verdict verdict(long rows) {
        if (size() < KEYS_TO_JUDGE || (indexed && size() < MOST_KEYS)) {
            return Verdict.GO_ON;
        }
        if (rows - size() < rows / ROWS_PER_REPEAT) {
            return Verdict.GIVE_UP;
        }
        return size() < MOST_KEYS ? Verdict.GO_ON : rows < 2L * size() ? Verdict.GIVE_UP : Verdict.START_AFRESH;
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
