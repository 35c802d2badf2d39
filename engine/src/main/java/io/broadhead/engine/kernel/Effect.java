package io.broadhead.engine.kernel;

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

    /// Hands many rows' I64 values, or the bits of F64 values, to a loop that is not generated.
    ///
    /// @param state the target that is a `long[]` of states
    record Reduce(Op value, Reducer reducer, int state) implements Effect {
        @Override
        public List<Op> values() {
            return List.of(value);
        }
    }

    /// Folds the values from `from` up to `to` into a state.
    interface Reducer {
        void reduce(long[] values, int from, int to, long[] state);
    }
}
