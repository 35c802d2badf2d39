package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.hash.KeyTable;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Numbers the distinct [StoredValues] of one chunk after another, in order of first appearance.
final class ChunkDictionary {
    /// Strings that arrive as codes are looked up once for each code, unless their codebook is longer than this.
    private static final int MOST_TRANSLATED = 1 << 18;

    /// So are words that lie within this range around the chunk's first, such as dates and small integers.
    private static final int WINDOW = 1 << 17;

    /// Smaller batches are not worth the window's array.
    private static final int FEWEST_FOR_WINDOW = 256;

    private final KeyTable table;
    private final Vec picked;
    private int[] ids = {};
    private int[] rows = {};
    private int[] freshIds = {};
    private int[] places = {};
    private long textBytes;
    private @Nullable Codebook translated;

    /// For each code of `translated`, its id plus one, or 0.
    private int[] translation = {};

    /// The same, for each word from `windowStart` on.
    private int[] window = {};

    private long windowStart;

    /// @param form `BINARY` or `INT64`
    ChunkDictionary(DataType form, MemoryBudget memory) {
        this.table = new KeyTable(List.of(form), memory);
        this.picked = new Vec(form, 1);
    }

    void clear() {
        long[] words = entries().longs();
        for (int id = 0; window.length > 0 && id < size(); id++) {
            window[(int) (words[id] - windowStart) & (WINDOW - 1)] = 0;
        }
        table.clear();
        textBytes = 0;
        translated = null;
    }

    int size() {
        return table.size();
    }

    /// About how long its page will be.
    long bytes() {
        return textBytes + (long) size() * Long.BYTES;
    }

    Vec entries() {
        return table.keys().getFirst();
    }

    /// The codes of some values, in an array that is valid until the next call.
    int[] encode(Vec values, int count) {
        makeRoom(count);
        if (values.codebook() instanceof Codebook codebook && codebook.size() <= MOST_TRANSLATED) {
            if (!codebook.equals(translated)) {
                translated = codebook;
                translation = new int[codebook.size()];
            }
            translate(values, values.ints(), translation, count);
        } else if (values.layout() == Layout.LONG && placeInWindow(values.longs(), count)) {
            translate(values, places, window, count);
        } else {
            intern(values, count, ids);
        }
        return ids;
    }

    private void makeRoom(int count) {
        if (rows.length <= count) {
            int capacity = Math.max(count + 1, 2 * rows.length);
            ids = new int[capacity];
            rows = new int[capacity];
            freshIds = new int[capacity];
            places = new int[capacity];
            picked.ensureCapacity(capacity);
        }
    }

    private void intern(Vec values, int count, int[] out) {
        int known = size();
        table.intern(new Vec[] {values}, count, out);
        if (values.layout() == Layout.VIEW) {
            long[] spans = entries().longs();
            for (int id = known; id < size(); id++) {
                textBytes += Vec.length(spans[id]);
            }
        }
    }

    /// Finds the words' `places`, and says whether all have one.
    private boolean placeInWindow(long[] words, int count) {
        windowStart = size() == 0 ? words[0] - WINDOW / 2 : windowStart;
        if (count < FEWEST_FOR_WINDOW || Long.compareUnsigned(words[count - 1] - windowStart, WINDOW) >= 0) {
            return false;
        }
        window = window.length == 0 ? new int[WINDOW] : window;
        long start = windowStart;
        long all = 0;
        for (int i = 0; i < count; i++) {
            all |= words[i] - start;
            places[i] = (int) (words[i] - start);
        }
        return Long.compareUnsigned(all, WINDOW) < 0;
    }

    /// Looks up only the values whose codes are not `known` yet.
    private void translate(Vec values, int[] codes, int[] known, int count) {
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            int id = known[codes[i]] - 1;
            ids[i] = id;
            rows[unknown] = i;
            unknown += id >>> 31;
        }
        if (unknown > 0) {
            intern(picked.gather(values, rows, unknown), unknown, freshIds);
            for (int i = 0; i < unknown; i++) {
                ids[rows[i]] = freshIds[i];
                known[codes[rows[i]]] = freshIds[i] + 1;
            }
        }
    }

    /// Passes on the entries that some codes stand for, few of them twice.
    void readEntriesOf(Numbers codes, ObjIntConsumer<Vec> reader) {
        int[] array = codes.array();
        if (codes.size() < size() / 4) {
            makeRoom(codes.size());
            reader.accept(picked.gather(entries(), array, codes.size()), codes.size());
            return;
        }
        byte[] used = new byte[size()];
        for (int i = 0; i < codes.size(); i++) {
            used[array[i]] = 1;
        }
        makeRoom(used.length);
        int count = 0;
        for (int id = 0; id < used.length; id++) {
            rows[count] = id;
            count += used[id];
        }
        reader.accept(picked.gather(entries(), rows, count), count);
    }

    /// The heap that it takes beside its table, which reserves its own.
    long heapBytes() {
        return Integer.BYTES * (4L * rows.length + translation.length + window.length) + picked.heapBytes();
    }
}
