package io.broadhead.expr;

/// The methods on maps, reached through `map()`. A null map or key gives null. Keys compare as those of a group-by do,
/// and one may have several entries.
///
/// @param <T> `Expr` or `Series`
public interface MapOps<T> extends Pipeable<T> {
    /// The number of entries.
    default T len() {
        return call("list_len");
    }

    /// A list of the keys, in the map's order.
    default T keys() {
        return call("map_keys");
    }

    /// A list of the values, in the map's order.
    default T values() {
        return call("map_values");
    }

    /// A list of structs of `key` and `value`.
    default T entries() {
        return call("map_entries");
    }

    /// The value of a key's first entry, or null if it has none.
    default T get(Object key) {
        return get(key, Occurrence.FIRST);
    }

    /// The value of a key's first or last entry, or a list of those of all. It is null if the key has none.
    default T get(Object key, Occurrence occurrence) {
        return call(new Compound.Call("map_lookup").with("occurrence", occurrence), key);
    }

    /// Whether a key has an entry.
    default T containsKey(Object key) {
        return call("map_contains_key", key);
    }
}
