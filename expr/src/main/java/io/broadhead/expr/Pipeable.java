package io.broadhead.expr;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What [Expr] and `Series` share: each can be put through an expression. Every fluent method is built on this.
///
/// An operand typed `Object` is an expression, a `Series` or a literal, as [Exprs#lit] lists them.
///
/// @param <T> `Expr` or `Series`
public interface Pipeable<T> {
    /// The result of `step`, given this column.
    T pipe(UnaryOperator<Expr> step);

    /// Calls a function by its name in the grammar, with this column as the first argument.
    default T call(String function, @Nullable Object... others) {
        return call(new Compound.Call(function), others);
    }

    /// Calls a function with options: `call(new Compound.Call("f").with("option", 1))`.
    default T call(Compound.Call function, @Nullable Object... others) {
        return pipe(self ->
                Compound.call(function, Stream.<@Nullable Object>concat(Stream.of(self), Arrays.stream(others))));
    }
}
