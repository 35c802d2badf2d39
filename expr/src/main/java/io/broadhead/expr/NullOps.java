package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Finding and replacing nulls.
///
/// @param <T> `Expr` or `Series`
public interface NullOps<T> extends Pipeable<T> {
    default T isNull() {
        return call("is_null");
    }

    default T isNotNull() {
        return call("is_valid");
    }

    default T fillNull(@Nullable Object replacement) {
        return call("fill_null", replacement);
    }
}
