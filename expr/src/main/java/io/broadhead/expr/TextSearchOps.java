package io.broadhead.expr;

import java.util.List;

/// Searches in strings. A regular expression is in [RE2's syntax](https://github.com/google/re2/wiki/Syntax), and
/// takes time linear in the string's length. Counts and positions are i32, and a position is a number of bytes.
///
/// @param <T> `Expr` or `Series`
public interface TextSearchOps<T> extends Pipeable<T> {
    /// Whether the string is the text. Unlike a column's own `eq`, it takes nothing but strings and binary.
    default T eq(Object text) {
        return call("str_eq", text);
    }

    /// Whether the string starts with plain text.
    default T startsWith(Object prefix) {
        return call("starts_with", prefix);
    }

    /// Whether the string ends with plain text.
    default T endsWith(Object suffix) {
        return call("ends_with", suffix);
    }

    /// Whether the string starts with plain text, in any case.
    default T startsWithIgnoreCase(String prefix) {
        return call("starts_with_ignore_case", prefix);
    }

    /// Whether the string ends with plain text, in any case.
    default T endsWithIgnoreCase(String suffix) {
        return call("ends_with_ignore_case", suffix);
    }

    /// Whether a regular expression matches some part: `contains("^[A-Z]\\d+$")`.
    default T contains(String regex) {
        return matchSubstringRegex(regex, false);
    }

    /// Whether `text` occurs, letter for letter: it is not a pattern.
    default T containsLiteral(Object text) {
        return call("contains", text);
    }

    /// Whether plain text occurs. Only a literal can be sought in any case.
    default T matchSubstring(Object text, boolean ignoreCase) {
        return call(new Compound.Call("match_substring").with("ignore_case", ignoreCase), text);
    }

    /// As [#contains], in any case if that is asked for.
    default T matchSubstringRegex(String regex, boolean ignoreCase) {
        return call(new Compound.Call("match_substring_regex").with("ignore_case", ignoreCase), regex);
    }

    /// SQL's `LIKE`: in `like("%.c_v")`, `%` is any text and `_` is one character. A backslash makes the next one
    /// plain.
    default T like(String pattern) {
        return like(pattern, false);
    }

    /// As [#like(String)], in any case if that is asked for.
    default T like(String pattern, boolean ignoreCase) {
        return call(new Compound.Call("match_like").with("ignore_case", ignoreCase), pattern);
    }

    /// Whether one of some plain words occurs, in one pass however many there are.
    default T containsAny(List<String> words) {
        return containsAny(words, false);
    }

    /// As [#containsAny(List)], where ASCII letters may match in either case.
    default T containsAny(List<String> words, boolean asciiCaseInsensitive) {
        return call(
                new Compound.Call("str_contains_any").with("ascii_case_insensitive", asciiCaseInsensitive),
                words.toArray());
    }

    /// The number of matches, which do not overlap.
    default T countMatches(String regex) {
        return countSubstringRegex(regex, false);
    }

    /// How often plain text occurs, without overlapping.
    default T countMatchesLiteral(Object text) {
        return countSubstring(text, false);
    }

    /// As [#countMatchesLiteral]. Only a literal can be sought in any case.
    default T countSubstring(Object text, boolean ignoreCase) {
        return call(new Compound.Call("count_substring").with("ignore_case", ignoreCase), text);
    }

    /// As [#countMatches], in any case if that is asked for.
    default T countSubstringRegex(String regex, boolean ignoreCase) {
        return call(new Compound.Call("count_substring_regex").with("ignore_case", ignoreCase), regex);
    }

    /// Where the first match starts, or null if there is none.
    default T find(String regex) {
        return call(new Compound.Call("find_substring_regex").with("null_if_absent", true), regex);
    }

    /// Where plain text first occurs, or null.
    default T findLiteral(Object text) {
        return call(new Compound.Call("find_substring").with("null_if_absent", true), text);
    }

    /// Where plain text first occurs, or -1.
    default T findSubstring(Object text, boolean ignoreCase) {
        return call(new Compound.Call("find_substring").with("ignore_case", ignoreCase), text);
    }

    /// Where the first match starts, or -1.
    default T findSubstringRegex(String regex, boolean ignoreCase) {
        return call(new Compound.Call("find_substring_regex").with("ignore_case", ignoreCase), regex);
    }

    /// A list of the positions of what [TextSplitOps#extractMany(List)] gives.
    default T findMany(List<String> words) {
        return findMany(words, false, false);
    }

    /// A list of the positions of what [TextSplitOps#extractMany(List, boolean, boolean)] gives.
    default T findMany(List<String> words, boolean asciiCaseInsensitive, boolean overlapping) {
        return call(
                new Compound.Call("str_find_many")
                        .with("ascii_case_insensitive", asciiCaseInsensitive)
                        .with("overlapping", overlapping),
                words.toArray());
    }
}
