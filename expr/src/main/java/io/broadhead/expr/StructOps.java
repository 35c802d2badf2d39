package io.broadhead.expr;

/// The methods on structs, reached through `struct()`.
///
/// @param <T> `Expr` or `Series`
public interface StructOps<T> extends Pipeable<T> {
    /// One field, under its own name. It is null where the struct is.
    default T field(String name) {
        return pipe(self -> self.call("struct_field", name).alias(name));
    }

    /// The struct as JSON, with no white space. NaN and the infinities are written as null.
    default T jsonEncode() {
        return call("json_encode");
    }
}
