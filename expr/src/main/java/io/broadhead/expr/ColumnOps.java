package io.broadhead.expr;

import java.util.List;

/// All the methods of [Expr] and `Series` that give a column.
///
/// @param <T> `Expr` or `Series`
public interface ColumnOps<T>
        extends NumericOps<T>,
                CompareOps<T>,
                LogicOps<T>,
                BitOps<T>,
                NullOps<T>,
                ArrangeOps<T>,
                WindowOps<T>,
                CumulativeOps<T>,
                RollingOps<T> {
    /// Converts to a type, and raises on the first value that would change: `300` to i8, `1.5` to i64.
    default T cast(DataType type) {
        return pipe(self -> new Compound(new Compound.Cast(type, true), List.of(self)));
    }

    /// As [#cast], but a value that does not convert becomes null.
    default T tryCast(DataType type) {
        return pipe(self -> new Compound(new Compound.Cast(type, false), List.of(self)));
    }

    /// The methods on strings.
    default StringOps<T> str() {
        return this::pipe;
    }

    /// The methods on dates and timestamps.
    default TemporalOps<T> dt() {
        return this::pipe;
    }

    /// The methods on lists.
    default ListOps<T> list() {
        return this::pipe;
    }

    /// The methods on structs.
    default StructOps<T> struct() {
        return this::pipe;
    }
}
