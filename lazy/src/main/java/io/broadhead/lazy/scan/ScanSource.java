package io.broadhead.lazy.scan;

import io.broadhead.expr.Schema;

/// Rows that a plan can start from.
public interface ScanSource {
    Schema schema();

    /// A few words for `explain()`, such as the format and the file's name.
    String describe();

    /// Whether it skips rows by the conditions of a filter above it.
    default boolean acceptsHints() {
        return false;
    }
}
