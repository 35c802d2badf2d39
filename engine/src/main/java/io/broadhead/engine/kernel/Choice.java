package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.function.IntFunction;

/// Puts together lists or structs of which a kernel has only chosen, for each row, the input that holds it.
final class Choice {
    private final Vec chosen;
    private final Vec pool;
    private int[] rows = {};
    private int[] places = {};

    Choice(DataType type) {
        chosen = new Vec(type, 1);
        pool = new Vec(type, 1);
    }

    /// `picks` has the number of an input for each row, and the nulls. The result is valid until the next call.
    Vec assemble(Vec picks, int count, IntFunction<Vec> inputs) {
        if (rows.length < count) {
            rows = new int[count];
            places = new int[count];
        }
        pool.ensureCapacity(count);
        pool.clear();
        Arrays.fill(places, 0, count, -1);
        for (int first = 0, pooled = 0; first < count; first++) {
            if (places[first] >= 0 || picks.isNull(first)) {
                continue;
            }
            Vec input = inputs.apply(picks.ints()[first]);
            int size = selectAlike(picks, first, count);
            if (size == count) {
                return input;
            }
            pool.append(pooled, input, rows, size);
            for (int i = 0; i < size; i++) {
                places[rows[i]] = pooled++;
            }
        }
        chosen.ensureCapacity(count);
        return chosen.gatherOrNull(pool, places, count);
    }

    /// Lists the rows that pick the same input as the first, and gives their number.
    private int selectAlike(Vec picks, int first, int count) {
        int[] numbers = picks.ints();
        byte[] valid = picks.validity();
        int size = 0;
        for (int row = first; row < count; row++) {
            rows[size] = row;
            size += (((numbers[row] ^ numbers[first]) - 1) >>> 31) & (valid == null ? 1 : valid[row]);
        }
        return size;
    }

    long heapBytes() {
        return chosen.heapBytes() + pool.heapBytes();
    }
}
