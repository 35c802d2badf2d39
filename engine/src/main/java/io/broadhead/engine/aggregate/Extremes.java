package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Each group's least or greatest string or long decimal, kept as bytes that sort as the value does.
final class Extremes {
    private static final int ARRAY_OVERHEAD = 24;

    private final int direction;
    private final MemoryBudget memory;
    private final ByteBuffer decimal = ByteBuffer.allocate(2 * Long.BYTES);
    private byte[] @Nullable [] best = new byte[0][];

    Extremes(AggregatePlan.Extreme extreme, MemoryBudget memory) {
        this.direction = extreme.greatest() ? 1 : -1;
        this.memory = memory;
    }

    void ensureCapacity(int groups) {
        best = Arrays.copyOf(best, groups);
    }

    /// Offers each of the first `count` values to the group `ids[i]`.
    void update(Vec values, int[] ids, int count) {
        long grown = 0;
        for (int i = 0; i < count; i++) {
            if (values.isNull(i)) {
                continue;
            }
            if (values.layout() == Layout.VIEW) {
                long span = values.spanAt(i);
                grown += offer(ids[i], values.bytes(), Vec.offset(span), Vec.offset(span) + Vec.length(span));
            } else {
                decimal.putLong(0, values.highs()[i] ^ Long.MIN_VALUE).putLong(Long.BYTES, values.longs()[i]);
                grown += offer(ids[i], decimal.array(), 0, decimal.capacity());
            }
        }
        memory.reserve(grown);
    }

    /// Gives how many more bytes are held afterwards.
    private long offer(int group, byte[] bytes, int from, int to) {
        byte[] held = best[group];
        if (held != null && direction * Arrays.compareUnsigned(bytes, from, to, held, 0, held.length) <= 0) {
            return 0;
        }
        best[group] = Arrays.copyOfRange(bytes, from, to);
        return footprint(best[group]) - footprint(held);
    }

    private static long footprint(byte @Nullable [] held) {
        return held == null ? 0 : (long) ARRAY_OVERHEAD + held.length;
    }

    /// Makes row `i` the value of the group `ids[i]`, or null if it has none.
    Vec read(int[] ids, int count, Vec out) {
        out.clearText();
        byte[] valid = out.allowNulls();
        for (int i = 0; i < count; i++) {
            byte[] held = best[ids[i]];
            if (held == null) {
                out.setNull(i);
                continue;
            }
            valid[i] = 1;
            if (out.layout() == Layout.VIEW) {
                out.setText(i, held, 0, held.length);
            } else {
                decimal.put(0, held);
                out.setWords(i, decimal.getLong(Long.BYTES), decimal.getLong(0) ^ Long.MIN_VALUE);
            }
        }
        return out;
    }

    void clear() {
        memory.release(Arrays.stream(best).mapToLong(Extremes::footprint).sum());
        Arrays.fill(best, null);
    }
}
