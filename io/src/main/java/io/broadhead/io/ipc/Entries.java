package io.broadhead.io.ipc;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;
import java.util.Arrays;
import java.util.stream.IntStream;

/// An Arrow dictionary. Unlike a [Codebook] it may hold nulls, so they are marked beside it.
///
/// @param valid 1 or 0 for each entry
record Entries(Codebook codebook, byte[] valid) {
    private static final int BYTES_PER_ENTRY = 24;

    static Entries none(DataType type) {
        return new Entries(new Codebook(new Vec(type, 1), 0), new byte[0]);
    }

    /// These entries, followed by an array's.
    Entries plus(StoredBatch.Array array, MemoryBudget memory) {
        try (ArrayReader reader = new ArrayReader(array, memory)) {
            int size = Math.addExact(valid.length, array.rows());
            long forEntries = (long) BYTES_PER_ENTRY * size;
            memory.reserve(forEntries);
            Vec values = new Vec(codebook.values().type(), size);
            values.append(0, codebook.values(), IntStream.range(0, valid.length).toArray(), valid.length);
            byte[] marks = Arrays.copyOf(valid, size);
            int[] all = IntStream.range(0, Batch.MAX_ROWS).toArray();
            for (int done = 0, count; done < array.rows(); done += count) {
                count = Math.min(Batch.MAX_ROWS, array.rows() - done);
                Vec added = reader.load(done, null, count);
                for (int i = 0; i < count; i++) {
                    marks[valid.length + done + i] = added.isNull(i) ? 0 : (byte) 1;
                }
                added.noNulls();
                values.append(valid.length + done, added, all, count);
            }
            memory.release(forEntries);
            memory.reserve(values.heapBytes());
            return new Entries(new Codebook(values, size), marks);
        }
    }

    /// These entries for a column of a type: as they are, or as the codes of an enum whose categories they name.
    Entries as(DataType type) {
        if (!(type instanceof DataType.Categories categories)) {
            return this;
        }
        Vec codes = new Vec(type, valid.length);
        for (int i = 0; i < valid.length; i++) {
            codes.ints()[i] = valid[i] == 0
                    ? 0
                    : categories.codeOf(
                            (String) requireNonNull(codebook.values().get(i)));
            Unreadable.check(codes.ints()[i] >= 0, "an enum's dictionary has a string that is none of its categories");
        }
        return new Entries(new Codebook(codes, valid.length), valid);
    }

    /// Makes each row of `out` the entry that `indices` names. `out` already has the nulls of the indices.
    void lookUp(Vec indices, int count, Vec out) {
        boolean hadNulls = out.validity() != null;
        byte[] marks = out.allowNulls();
        int[] codes = new int[count];
        for (int i = 0; i < count; i++) {
            if (!hadNulls || marks[i] != 0) {
                long index = indices.word(i);
                if (index < 0 || index >= valid.length) {
                    throw Validation.strayCode();
                }
                marks[i] = valid[(int) index];
                codes[i] = marks[i] * (int) index;
            }
        }
        if (Bitmaps.count(marks, count) == count) {
            out.noNulls();
        }
        if (out.layout().isNested()) {
            Arrays.setAll(codes, i -> marks[i] == 0 ? -1 : codes[i]);
            out.gatherOrNull(codebook.values(), codes, count);
        } else {
            out.lookUp(codebook, codes, count);
        }
    }
}
