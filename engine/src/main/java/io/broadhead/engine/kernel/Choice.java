package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.function.IntFunction;

/// Puts together lists or structs of which a kernel has only chosen, for each row, the input that holds it.
final class Choice {
    private final Vec chosen;
    private int[] run = {};

    Choice(DataType type) {
        chosen = new Vec(type, 1);
    }

    /// `picks` has the number of an input for each row, and the nulls. The result is valid until the next call.
    Vec assemble(Vec picks, int count, IntFunction<Vec> inputs) {
        chosen.ensureCapacity(count);
        chosen.clear();
        run = run.length < count ? new int[count] : run;
        for (int start = 0, end; start < count; start = end) {
            int input = picks.ints()[start];
            end = start + 1;
            if (picks.isNull(start)) {
                chosen.setNull(start);
                continue;
            }
            while (end < count && !picks.isNull(end) && picks.ints()[end] == input) {
                end++;
            }
            if (end - start == count) {
                return inputs.apply(input);
            }
            System.arraycopy(Vec.firstRows(count), start, run, 0, end - start);
            chosen.append(start, inputs.apply(input), run, end - start);
        }
        return chosen;
    }

    long heapBytes() {
        return chosen.heapBytes();
    }
}
