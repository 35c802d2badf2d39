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

    private final KeyTable table;
    private final Vec picked;
    private int[] ids = {};
    private int[] rows = {};
    private int[] freshIds = {};
    private long textBytes;
    private @Nullable Codebook translated;

    /// For each code of `translated`, its id plus one, or 0.
    private int[] translation = {};

    /// @param form `BINARY` or `INT64`
    ChunkDictionary(DataType form, MemoryBudget memory) {
        this.table = new KeyTable(List.of(form), memory);
        this.picked = new Vec(form, 1);
    }

    void clear() {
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
            translate(values, codebook, count);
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

    private void translate(Vec values, Codebook codebook, int count) {
        if (!codebook.equals(translated)) {
            translated = codebook;
            translation = new int[codebook.size()];
        }
        int[] codes = values.ints();
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            int id = translation[codes[i]] - 1;
            ids[i] = id;
            rows[unknown] = i;
            unknown += id >>> 31;
        }
        if (unknown > 0) {
            intern(picked.gather(values, rows, unknown), unknown, freshIds);
            for (int i = 0; i < unknown; i++) {
                ids[rows[i]] = freshIds[i];
                translation[codes[rows[i]]] = freshIds[i] + 1;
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
        return Integer.BYTES * (3L * rows.length + translation.length) + picked.heapBytes();
    }
}
