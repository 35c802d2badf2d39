package io.broadhead.engine.column;

import io.broadhead.engine.hash.KeyTable;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.List;

/// Gives each distinct value a code. Floats are told apart by their bits, so decoding loses nothing.
public final class DictionaryEncoder {
    private final KeyTable table;
    private final Vec present;
    private final Vec codes = new Vec(DataType.INT32, 1);
    private int[] rows = {};
    private int[] ids = {};

    public DictionaryEncoder(DataType valueType, MemoryBudget memory) {
        table = new KeyTable(List.of(valueType), memory);
        present = new Vec(valueType, 1);
    }

    /// The codes of a vector's first `count` rows, with its nulls. The result is valid until the next call.
    public Vec encode(Vec values, int count) {
        if (rows.length < count) {
            rows = new int[count];
            ids = new int[count];
            present.ensureCapacity(count);
            codes.ensureCapacity(count);
        }
        byte[] valid = codes.allowNulls();
        int found = 0;
        for (int i = 0; i < count; i++) {
            valid[i] = values.isNull(i) ? 0 : (byte) 1;
            codes.ints()[i] = 0;
            rows[found] = i;
            found += valid[i];
        }
        present.gather(values, rows, found).noNulls();
        table.intern(new Vec[] {present}, found, ids);
        for (int i = 0; i < found; i++) {
            codes.ints()[rows[i]] = ids[i];
        }
        return codes;
    }

    /// How many distinct values there have been.
    public int size() {
        return table.size();
    }

    /// The values by code. No new value may be encoded afterwards.
    public Codebook finish() {
        return new Codebook(table.keys().getFirst(), table.size());
    }
}
