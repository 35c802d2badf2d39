package io.broadhead.expr;

import java.util.List;
import java.util.stream.Stream;

/// Turns what a method was given as keys into arguments.
final class KeyArguments {
    private KeyArguments() {}

    /// A `String` names a column, and a [SortKey] becomes an `order_by`.
    static Expr of(Object key) {
        return switch (key) {
            case String name -> Exprs.col(name);
            case SortKey(Expr expr, SortOrder order) ->
                WindowFunction.ORDER_BY.head().with(order).of(expr);
            case Expr expr -> expr;
            case ColumnLiteral series -> Exprs.lit(series);
            default ->
                throw new InvalidQueryException(
                        "a key is a column's name, an expression, a series or a sort key, not a "
                                + key.getClass().getSimpleName());
        };
    }

    /// A function of `self` and then the keys.
    static Expr call(Compound.Window head, Expr self, List<?> keys) {
        return new Compound(
                head,
                Stream.concat(Stream.of(self), keys.stream().map(KeyArguments::of))
                        .toList());
    }
}
