package io.broadhead.engine.hash;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /// An ascending key never returns, so its group need not stay to crowd the cache.
    private static final int MOST_ASCENDING_KEYS = 1 << 15;

    private static final int MOST_KEYS = 1 << 21;

    /// Fewer repeats than one in this many rows, among [#KEYS_TO_JUDGE] keys, suggest well over a million keys.
    private static final int ROWS_PER_REPEAT = 24;

    private final KeyTable table;
    private final DirectIndex index;
    private final Vec[] unknownKeys;
    private final WordReader widener = new WordReader();
    private final MemoryBudget memory;

    /// While one integer key has never fallen, it needs no table, and its values are only kept in case it does.
    private @Nullable AscendingWords ascending;

    private final @Nullable Vec ascended;

    private boolean indexed;
    private int[] unknownRows = {};
    private int[] unknownIds = {};

    public Grouper(List<DataType> types, MemoryBudget memory) {
        this.table = new KeyTable(types, memory);
        this.memory = memory;
        this.ascended = types.size() == 1 && WordReader.reads(types.getFirst()) ? new Vec(types.getFirst(), 1) : null;
        this.ascending = ascended == null ? null : new AscendingWords();
        this.index = new DirectIndex(types.size(), memory);
        this.unknownKeys = types.stream().map(type -> new Vec(type, 1)).toArray(Vec[]::new);
    }

    public int size() {
        return unknownKeys.length == 0 ? 1 : ascending == null ? table.size() : ascending.size();
    }

    /// Gives each of the first `count` rows its group's id.
    public void assign(Vec[] keys, int count, int[] ids) {
        if (keys.length == 0) {
            Arrays.fill(ids, 0, count, 0);
            return;
        }
        if (unknownRows.length < count) {
            unknownRows = new int[ids.length];
            unknownIds = new int[ids.length];
        }
        if (ascending != null && assignAscending(ascending, requireNonNull(ascended), keys[0], count, ids)) {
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

    /// If the key falls or is null, it moves the keys so far to the table instead, and says false.
    private boolean assignAscending(AscendingWords runs, Vec seen, Vec key, int count, int[] ids) {
        int known = runs.size();
        if (key.validity() == null && runs.number(widener.of(key, count), count, ids, 0)) {
            if (seen.capacity() < runs.size()) {
                memory.reserve((long) Long.BYTES * (2 * runs.size() - seen.capacity()));
                seen.ensureCapacity(2 * runs.size());
            }
            seen.append(known, key, unknownRows, firstRows(ids, known, runs.size(), unknownRows));
            return true;
        }
        ascending = null;
        table.intern(new Vec[] {seen}, known, new int[known]);
        return false;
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
        if (ascending != null && size() >= MOST_ASCENDING_KEYS) {
            return rows < 2L * size() ? Verdict.GIVE_UP : Verdict.START_AFRESH;
        }
        if (size() < KEYS_TO_JUDGE || (indexed && size() < MOST_KEYS)) {
            return Verdict.GO_ON;
        }
        if (rows - size() < rows / ROWS_PER_REPEAT) {
            return Verdict.GIVE_UP;
        }
        return size() < MOST_KEYS ? Verdict.GO_ON : rows < 2L * size() ? Verdict.GIVE_UP : Verdict.START_AFRESH;
    }

    private void internUnknown(Vec[] keys, int count, int[] ids) {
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
        ascending = ascended == null ? null : new AscendingWords();
    }
}
