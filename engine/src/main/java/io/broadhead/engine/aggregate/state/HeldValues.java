package io.broadhead.engine.aggregate.state;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One replaceable value for each group, of a type that is not nested. It starts as null.
public final class HeldValues {
    private static final int ARRAY_OVERHEAD = 24;

    private final MemoryBudget memory;

    /// The values of a fixed-width type. Strings are arrays of their own, so that a replaced one is freed.
    private final Vec numbers;

    private byte[] @Nullable [] strings = new byte[0][];
    private boolean[] present = {};
    private long stringBytes;
    private long reserved;

    public HeldValues(DataType type, MemoryBudget memory) {
        this.memory = memory;
        this.numbers = new Vec(type, 1);
    }

    private boolean isText() {
        return numbers.layout() == Layout.VIEW;
    }

    public void ensureCapacity(int groups) {
        present = Arrays.copyOf(present, groups);
        if (isText()) {
            strings = Arrays.copyOf(strings, groups);
        } else {
            numbers.ensureCapacity(groups);
        }
        account();
    }

    /// Brings the budget up to date with the values that were set.
    public void account() {
        long bytes = stringBytes + (long) Long.BYTES * strings.length + present.length + numbers.heapBytes();
        memory.reserve(bytes - reserved);
        reserved = bytes;
    }

    boolean isNull(int group) {
        return !present[group];
    }

    void set(int group, Vec source, int row) {
        present[group] = !source.isNull(row);
        if (isText()) {
            long span = source.spanAt(row);
            stringBytes += Vec.length(span) - (strings[group] instanceof byte[] old ? old.length : -ARRAY_OVERHEAD);
            strings[group] = Arrays.copyOfRange(source.bytes(), Vec.offset(span), Vec.offset(span) + Vec.length(span));
        } else {
            copy(source, row, numbers, group);
        }
    }

    private static void copy(Vec from, int fromRow, Vec to, int toRow) {
        to.setWords(toRow, from.word(fromRow), from.layout() == Layout.WIDE ? from.highs()[fromRow] : 0);
    }

    /// How a string or a long decimal compares with a group's. Neither is null.
    int compare(Vec source, int row, int group) {
        if (isText()) {
            long span = source.spanAt(row);
            byte[] held = requireNonNull(strings[group]);
            return Arrays.compareUnsigned(
                    source.bytes(), Vec.offset(span), Vec.offset(span) + Vec.length(span), held, 0, held.length);
        }
        int high = Long.compare(source.highs()[row], numbers.highs()[group]);
        return high != 0 ? high : Long.compareUnsigned(source.longs()[row], numbers.longs()[group]);
    }

    /// Sets a row that is marked valid to a group's value, after [Vec#clearText].
    public void read(int group, Vec out, int row) {
        if (!present[group]) {
            out.setNull(row);
        } else if (isText()) {
            byte[] held = requireNonNull(strings[group]);
            out.setText(row, held, 0, held.length);
        } else {
            copy(numbers, group, out, row);
        }
    }

    public void clear() {
        Arrays.fill(present, false);
        Arrays.fill(strings, null);
        stringBytes = 0;
        account();
    }
}
