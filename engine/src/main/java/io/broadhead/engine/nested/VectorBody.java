package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/// One worker's way to compute a function on whole vectors.
public interface VectorBody {
    /// Where a body reports the rows that it cannot compute. It must not throw for them, since they may never
    /// be used.
    interface Failures {
        /// `cause` is asked only if the row is used, and while the arguments are still valid.
        void fail(int row, Supplier<String> cause);
    }

    /// Sets the first `count` rows of `out`, which is cleared and has no nulls. It may borrow from the
    /// arguments, which it must not change.
    ///
    /// If the function propagates nulls, the caller makes those rows null afterwards, and forgets their
    /// failures.
    void apply(Vec[] arguments, int count, Vec out, Failures failures);

    /// The heap that it keeps between calls.
    default long heapBytes() {
        return 0;
    }

    /// This body, which also keeps so many bytes.
    default VectorBody holding(LongSupplier more) {
        VectorBody body = this;
        return new VectorBody() {
            @Override
            public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
                body.apply(arguments, count, out, failures);
            }

            @Override
            public long heapBytes() {
                return body.heapBytes() + more.getAsLong();
            }
        };
    }
}
