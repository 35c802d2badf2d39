package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Finding and replacing nulls.
///
/// @param <T> `Expr` or `Series`
public interface NullOps<T> extends Pipeable<T> {
    /// Whether the value is null. NaN is not.
    default T isNull() {
        return call("is_null");
    }

    /// Whether the value is null, or NaN if that is to count as null.
    default T isNull(boolean nanIsNull) {
        return call(nanIsNull ? "is_null_or_nan" : "is_null");
    }

    /// Whether there is a value. The result is never null.
    default T isNotNull() {
        return call("is_valid");
    }

    /// The value, or `replacement` where it is null.
    default T fillNull(@Nullable Object replacement) {
        return call("fill_null", replacement);
    }

    /// The first of this value and `others` that is not null, row by row.
    default T coalesce(@Nullable Object... others) {
        return call("coalesce", others);
    }

    /// Replaces NaN, which is not null. `fillNan(null)` makes it so.
    default T fillNan(@Nullable Object replacement) {
        return call("fill_nan", replacement);
    }

    /// Null where the value equals `other`, and else the value.
    default T nullIf(@Nullable Object other) {
        return call("null_if", other);
    }

    /// True, or null where the value is null.
    default T trueUnlessNull() {
        return call("true_unless_null");
    }
}
