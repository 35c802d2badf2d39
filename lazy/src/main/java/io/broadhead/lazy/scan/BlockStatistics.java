package io.broadhead.lazy.scan;

import io.broadhead.expr.Scalar;

/// What is known of a block of rows without reading it.
public interface BlockStatistics {
    /// A field counts as null where a struct around it is.
    ColumnStatistics of(FieldPath field);

    /// Whether some row could equal a value that is neither null nor NaN. It is asked only if the bounds allow that.
    default boolean mayContain(FieldPath field, Scalar value) {
        return true;
    }
}
