package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// A whole column that stands in an expression, such as a `Series`. It must be as long as the frame that it meets,
/// or hold one value, which is then repeated.
public interface ColumnLiteral {
    String name();

    DataType dtype();

    long length();

    /// The value at a row, boxed as [Scalar] describes.
    @Nullable
    Object get(long row);

    /// The engine's own form of the values, where they already have one. It is opaque to everything else.
    default @Nullable Object storage() {
        return null;
    }
}
