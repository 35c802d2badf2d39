package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.expr.scalar.Op;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a kernel does with the values that it computes. A target is an index into the objects that its caller passes.
public sealed interface Effect {
    List<Op> values();

    /// Writes a value into the row's element of an array.
    record Store(Op value, Cell cell, int target) implements Effect {
        @Override
        public List<Op> values() {
            return List.of(value);
        }
    }

    /// Stores a string in a [TextBuffer].
    record StoreText(List<Op> values, int target) implements Effect {}

    /// Calls the static method `step(state, groups[row] * stride + offset, value)`.
    ///
    /// @param state the target that is a `long[]` of states
    /// @param groups the target that is an `int[]` of each row's group
    /// @param boundedStep a faster step for where no sum of the values can leave 64 bits
    record Update(
            Op value,
            Method step,
            int state,
            int groups,
            int stride,
            int offset,
            @Nullable Method boundedStep) implements Effect {
        @Override
        public List<Op> values() {
            return List.of(value);
        }
    }

    /// One that is applied after the generated loops, to an array of many rows' values.
    sealed interface Bulk extends Effect {
        Op value();

        void fold(Object values, int from, int to, Object[] targets);

        @Override
        default List<Op> values() {
            return List.of(value());
        }
    }

    /// Adds the number of rows at which a Boolean is false to a word of the target that is a `long[]` of states.
    record CountFalse(Op value, int state, int offset) implements Bulk {
        @Override
        public void fold(Object values, int from, int to, Object[] targets) {
            ((long[]) targets[state])[offset] += to - from - Bitmaps.count((byte[]) values, from, to);
        }
    }

    /// Hands many rows' I64 values, or the bits of F64 values, to a loop that is not generated.
    ///
    /// @param state the target that is a `long[]` of states
    record Reduce(Op value, Reducer reducer, int state) implements Bulk {
        @Override
        public void fold(Object values, int from, int to, Object[] targets) {
            reducer.reduce((long[]) values, from, to, (long[]) targets[state]);
        }
    }

    /// Folds the values from `from` up to `to` into a state.
    interface Reducer {
        void reduce(long[] values, int from, int to, long[] state);
    }
}
