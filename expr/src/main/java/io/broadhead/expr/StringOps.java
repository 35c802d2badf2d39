package io.broadhead.expr;

/// The methods on strings, reached through `str()`.
///
/// @param <T> `Expr` or `Series`
public interface StringOps<T> extends Pipeable<T> {
    default T startsWith(String prefix) {
        return call("starts_with", prefix);
    }

    default T endsWith(String suffix) {
        return call("ends_with", suffix);
    }

    /// Whether `text` occurs, letter for letter: it is not a pattern.
    default T containsLiteral(String text) {
        return call("contains", text);
    }
}
