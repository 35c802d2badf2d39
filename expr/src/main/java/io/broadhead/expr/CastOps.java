package io.broadhead.expr;

import java.util.List;

/// Conversions between types.
///
/// @param <T> `Expr` or `Series`
public interface CastOps<T> extends Pipeable<T> {
    /// Converts to a type, and raises on the first value that would change: `300` to i8, `1.5` to i64.
    default T cast(DataType type) {
        return cast(type, CastOptions.defaults());
    }

    /// Converts to a type, and raises on the first value that would lose more than the options allow.
    default T cast(DataType type, CastOptions options) {
        return pipe(self -> new Compound(new Compound.Cast(type, true, options), List.of(self)));
    }

    /// As [#cast(DataType)], but a value that does not convert becomes null.
    default T tryCast(DataType type) {
        return tryCast(type, CastOptions.defaults());
    }

    /// As [#cast(DataType, CastOptions)], but a value that does not convert becomes null.
    default T tryCast(DataType type, CastOptions options) {
        return pipe(self -> new Compound(new Compound.Cast(type, false, options), List.of(self)));
    }

    /// What a value is held as: a date's days, the count of a time's unit, a decimal's unscaled value or an enum's
    /// code.
    default T toPhysical() {
        return call("to_physical");
    }
}
