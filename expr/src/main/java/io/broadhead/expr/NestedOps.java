package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The ways into lists, structs, maps and extension types.
///
/// @param <T> `Expr` or `Series`
public interface NestedOps<T> extends Pipeable<T> {
    /// The methods on lists of any layout. They take a map as the list of its entries.
    default ListOps<T> list() {
        return this::pipe;
    }

    /// The methods on fixed lists, which are those of [#list]. `sort`, `reverse`, `shift` and a row-wise `eval` keep a
    /// list fixed.
    default ListOps<T> arr() {
        return list();
    }

    /// The methods on structs and unions.
    StructOps<T> struct();

    /// The methods on maps.
    default MapOps<T> map() {
        return this::pipe;
    }

    /// A struct of this column and `others`, each under its name.
    default T makeStruct(@Nullable Object... others) {
        return call("make_struct", others);
    }

    /// A list of `count` copies of each value: `"a"` and 2 give `["a", "a"]`. It is null where the count is.
    default T repeatBy(Object count) {
        return call("repeat_by", count);
    }

    /// All the values, from any depth of lists, as `sizes[0]` rows of fixed lists of the other sizes. The first may be
    /// -1 for as many rows as it takes: `reshape(-1, 2)` of the rows 1, 2, 3, 4 gives `[1, 2]` and `[3, 4]`.
    default T reshape(long... sizes) {
        return pipe(self -> self.implode().list().reshape(sizes).list().flatten());
    }

    /// The values in their extension's storage type. Those of any other type stay as they are.
    default T extensionStorage() {
        return call("extension_storage");
    }

    /// The values as the storage of an extension type. The metadata is a `String` or a [ByteString].
    default T asExtension(String name, Object metadata) {
        return call("extension_wrap", name, metadata);
    }
}
