package io.broadhead.expr;

import java.util.stream.Stream;

/// The methods on structs, reached through `struct()`. `field` also reads the variants of a union.
///
/// @param <T> `Expr` or `Series`
public interface StructOps<T> extends Pipeable<T> {
    /// One field, under its own name. It is null where the struct is, and a variant is null where the union holds
    /// another.
    default T field(String name) {
        return pipe(self -> self.call("struct_field", name).alias(name));
    }

    /// The field at an index from 0, or from the end if it is negative. It keeps the struct's name.
    default T field(int index) {
        return call("struct_field", index);
    }

    /// A field of a field, by a path of names and indices: `field("address", "lines", 0)`.
    default T field(Object first, Object second, Object... rest) {
        Object[] path = Stream.concat(Stream.of(first, second), Stream.of(rest)).toArray();
        return pipe(self -> path[path.length - 1] instanceof String name
                ? self.call("struct_field", path).alias(name)
                : self.call("struct_field", path));
    }

    /// The struct with more fields, which replace those of their names. Within them [Exprs#field] is one of its own.
    ///
    /// ```java
    /// col("point").struct().withFields(field("x").mul(2), col("t").alias("z"));
    /// ```
    default T withFields(Expr... fields) {
        return pipe(self -> self.call(
                "struct_with_fields",
                Stream.of(fields).map(field -> within(self, field)).toArray()));
    }

    private static Expr within(Expr struct, Expr expr) {
        return expr.equals(Exprs.element())
                ? struct
                : expr instanceof Compound call ? call.mapArguments(argument -> within(struct, argument)) : expr;
    }

    /// The same fields under these names, of which there is one for each.
    default T renameFields(String... names) {
        return call("struct_rename_fields", (Object[]) names);
    }

    /// Which variant a union holds, as an enum of their names.
    default T variant() {
        return call("union_variant");
    }

    /// The struct as JSON, with no white space. NaN and the infinities are written as null.
    default T jsonEncode() {
        return call("json_encode");
    }

    /// The methods of an expression, which may stand for several columns.
    interface OfExpr extends StructOps<Expr> {
        /// A column for each of these fields, under its name.
        default Expr fields(String... names) {
            return fields(Exprs.byName(names));
        }

        /// A column for each field that a selector takes, as in `fields(numeric())`.
        default Expr fields(ColumnSelector fields) {
            return call("struct_field", fields).alias(ColumnSelector.EACH);
        }

        /// A column for each field.
        default Expr unnest() {
            return fields(Exprs.all());
        }
    }
}
