package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Operations on the bits of integers.
///
/// @param <T> `Expr` or `Series`
public interface BitOps<T> extends Pipeable<T> {
    default T bitAnd(@Nullable Object other) {
        return call("bit_and", other);
    }

    default T bitOr(@Nullable Object other) {
        return call("bit_or", other);
    }

    default T bitXor(@Nullable Object other) {
        return call("bit_xor", other);
    }

    default T bitNot() {
        return call("bit_not");
    }

    /// A count that is negative, or the type's width or more, gives 0.
    default T shiftLeft(@Nullable Object count) {
        return call("shl", count);
    }

    /// Keeps the sign of a signed type. A count that is negative, or the type's width or more, leaves only that sign.
    default T shiftRight(@Nullable Object count) {
        return call("shr", count);
    }
}
