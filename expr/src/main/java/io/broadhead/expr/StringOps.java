package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The methods on strings, reached through `str()`.
///
/// @param <T> `Expr` or `Series`
public interface StringOps<T> extends TimeTextOps<T> {
    default T startsWith(String prefix) {
        return call("starts_with", prefix);
    }

    default T endsWith(String suffix) {
        return call("ends_with", suffix);
    }

    /// Whether a regular expression in [RE2's syntax](https://github.com/google/re2/wiki/Syntax) matches some part. It
    /// takes time linear in the string's length.
    default T contains(String regex) {
        return call("match_substring_regex", regex);
    }

    /// Whether `text` occurs, letter for letter: it is not a pattern.
    default T containsLiteral(String text) {
        return call("contains", text);
    }

    /// The number of code points, as i32.
    default T lenChars() {
        return call("utf8_length");
    }

    /// The number of bytes in UTF-8, as i32.
    default T lenBytes() {
        return call("binary_length");
    }

    /// The code points from `offset`, which counts from the end if it is negative.
    default T slice(Object offset) {
        return slice(offset, null);
    }

    /// At most `length` code points from `offset`: `slice(-3, 2)` of `"pear"` is `"ea"`. A null length takes the rest.
    default T slice(Object offset, @Nullable Object length) {
        return call("str_slice", offset, length);
    }

    /// The first `n` code points, or all but the last `-n`.
    default T head(Object n) {
        return call("str_head", n);
    }

    /// The last `n` code points, or all but the first `-n`.
    default T tail(Object n) {
        return call("str_tail", n);
    }
}
