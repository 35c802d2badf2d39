package io.broadhead.engine.join;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Where the one key is encoded, looks up each entry of its dictionary once, when a row first uses it.
final class CodeFinder implements KeyIndex.Finder {
    /// Forgetting this many entries costs about as much as looking up one row.
    private static final int ENTRIES_PER_ROW = 32;

    private static final int UNKNOWN = -2;

    private final KeyIndex.Finder byValue;
    private final Vec[] entries = {new Vec(DataType.STRING, 1)};
    private int[] codes = {};
    private int[] found = {};
    private @Nullable Codebook codebook;
    private int[] known = {};
    private long rowsSinceChange;

    CodeFinder(KeyIndex.Finder byValue) {
        this.byValue = byValue;
    }

    @Override
    public void find(Vec[] keys, int count, int[] ids) {
        rowsSinceChange += count;
        if (keys.length > 1 || !(keys[0].codebook() instanceof Codebook current) || !switchTo(current)) {
            byValue.find(keys, count, ids);
            return;
        }
        int[] rowCodes = keys[0].ints();
        if (!lookUp(rowCodes, count, ids)) {
            learn(current, rowCodes, count);
            var _ = lookUp(rowCodes, count, ids);
        }
        byte[] valid = keys[0].validity();
        for (int i = 0; valid != null && i < count; i++) {
            ids[i] |= valid[i] - 1;
        }
    }

    private boolean switchTo(Codebook current) {
        if (!current.equals(codebook) && current.size() <= ENTRIES_PER_ROW * rowsSinceChange) {
            codebook = current;
            known = new int[Math.max(1, current.size())];
            Arrays.fill(known, UNKNOWN);
            rowsSinceChange = 0;
        }
        return current.equals(codebook);
    }

    /// Says whether all were known.
    private boolean lookUp(int[] rowCodes, int count, int[] ids) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            ids[i] = known[rowCodes[i]];
            signs |= ids[i] + 1;
        }
        return signs >= 0;
    }

    private void learn(Codebook current, int[] rowCodes, int count) {
        if (codes.length < count) {
            codes = new int[count];
            found = new int[count];
            entries[0].ensureCapacity(count);
        }
        int fresh = 0;
        for (int i = 0; i < count; i++) {
            if (known[rowCodes[i]] == UNKNOWN) {
                known[rowCodes[i]] = -1;
                codes[fresh++] = rowCodes[i];
            }
        }
        entries[0].gather(current.values(), codes, fresh);
        byValue.find(entries, fresh, found);
        for (int i = 0; i < fresh; i++) {
            known[codes[i]] = found[i];
        }
    }
}
