package io.broadhead.expr;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Looking values up in a set, which is given as literals, collections or `Series`. The set is prepared once, and a
/// lookup takes constant time whatever its size. NaN matches NaN, and -0.0 matches 0.0.
///
/// @param <T> `Expr` or `Series`
public interface SetOps<T> extends Pipeable<T> {
    /// Whether the value is in the set, or null where it is null.
    default T isIn(@Nullable Object... values) {
        return lookUp("is_in_set", NullMatching.EMIT_NULL, Members.listOf(values));
    }

    /// Whether the value is in the set, with nulls treated as asked.
    default T isIn(Collection<?> values, NullMatching nulls) {
        return lookUp("is_in_set", nulls, Members.listOf(values));
    }

    /// Whether the value is in the `Series`, with nulls treated as asked.
    default T isIn(ColumnLiteral values, NullMatching nulls) {
        return lookUp("is_in_set", nulls, Members.listOf(values));
    }

    /// The i32 position at which the value first appears in the set, or null if it does not. Null matches null.
    default T indexIn(@Nullable Object... values) {
        return lookUp("index_in", NullMatching.MATCH, Members.listOf(values));
    }

    /// The value's first position in the set, with nulls treated as asked.
    default T indexIn(Collection<?> values, NullMatching nulls) {
        return lookUp("index_in", nulls, Members.listOf(values));
    }

    /// The value's first position in the `Series`, with nulls treated as asked.
    default T indexIn(ColumnLiteral values, NullMatching nulls) {
        return lookUp("index_in", nulls, Members.listOf(values));
    }

    private T lookUp(String function, NullMatching nulls, Expr set) {
        return call(new Compound.Call(function).with("null_matching_behavior", nulls), set);
    }

    /// Puts each of a map's values in the place of its key, which may be null. Other values stay, and so does the type.
    ///
    /// ```java
    /// col("country").replace(Map.of("UK", "GB", "EL", "GR"));
    /// ```
    default T replace(Map<?, ?> replacements) {
        return replace(replacements.keySet(), replacements.values());
    }

    /// Replaces a literal, or each element of a collection or a `Series`, by one literal or by as many.
    default T replace(@Nullable Object old, @Nullable Object replacements) {
        return call("replace", Members.listOf(old), Members.listOf(replacements));
    }

    /// Maps each of a map's keys to its value, which may be of another type, and raises on any other value but null.
    default T replaceStrict(Map<?, ?> replacements) {
        return call("replace_strict", Members.listOf(replacements.keySet()), Members.listOf(replacements.values()));
    }

    /// As [#replaceStrict(Map)], but a value that is no key gives `otherwise`, which may be an expression or null.
    ///
    /// ```java
    /// col("grade").replaceStrict(Map.of("A", 4, "B", 3), 0);
    /// ```
    default T replaceStrict(Map<?, ?> replacements, @Nullable Object otherwise) {
        return call(
                "replace_strict",
                Members.listOf(replacements.keySet()),
                Members.listOf(replacements.values()),
                otherwise);
    }

    /// As [#replaceStrict(Map)], with the keys and the values in two `Series`.
    default T replaceStrict(ColumnLiteral old, ColumnLiteral replacements) {
        return call("replace_strict", Members.listOf(old), Members.listOf(replacements));
    }

    /// As [#replaceStrict(Map, Object)], with the keys and the values in two `Series`.
    default T replaceStrict(ColumnLiteral old, ColumnLiteral replacements, @Nullable Object otherwise) {
        return call("replace_strict", Members.listOf(old), Members.listOf(replacements), otherwise);
    }
}
