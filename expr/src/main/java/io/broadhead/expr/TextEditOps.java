package io.broadhead.expr;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Replaces parts of strings, and reverses, repeats and joins them.
///
/// @param <T> `Expr` or `Series`
public interface TextEditOps<T> extends Pipeable<T> {
    /// Replaces the first match of a regular expression. In `value`, `$1` and `${name}` are groups and `$$` is `$`:
    /// `replace("(\\w+) (\\w+)", "$2, $1")` of `"Ada Byron"` is `"Byron, Ada"`.
    default T replace(String regex, String value) {
        return replace(regex, value, 1);
    }

    /// Replaces the first `n` matches, or all if that is negative.
    default T replace(String regex, String value, long n) {
        return replace(regex, value, n, false);
    }

    /// As [#replace(String, String, long)], in any case if that is asked for.
    default T replace(String regex, String value, long n, boolean ignoreCase) {
        return call(
                new Compound.Call("replace_substring_regex")
                        .with("ignore_case", ignoreCase)
                        .with("max_replacements", n)
                        .with("groups", GroupSyntax.DOLLAR),
                regex,
                value);
    }

    /// Replaces every match of a regular expression: `replaceAll("(\\d+)", "<$1>")`.
    default T replaceAll(String regex, String value) {
        return replace(regex, value, -1);
    }

    /// As [#replace(String, String, long)], with groups written `\1`.
    default T replaceSubstringRegex(String regex, String value, long n) {
        return replaceSubstringRegex(regex, value, n, false);
    }

    /// As [#replaceSubstringRegex(String, String, long)], in any case if that is asked for.
    default T replaceSubstringRegex(String regex, String value, long n, boolean ignoreCase) {
        return call(
                new Compound.Call("replace_substring_regex")
                        .with("ignore_case", ignoreCase)
                        .with("max_replacements", n),
                regex,
                value);
    }

    /// Replaces the first occurrence of plain text.
    default T replaceLiteral(Object text, Object value) {
        return replaceLiteral(text, value, 1);
    }

    /// Replaces the first `n` occurrences of plain text, or all if that is negative.
    default T replaceLiteral(Object text, Object value, long n) {
        return call(new Compound.Call("replace_substring").with("max_replacements", n), text, value);
    }

    /// Replaces every occurrence of plain text.
    default T replaceAllLiteral(Object text, Object value) {
        return replaceLiteral(text, value, -1);
    }

    /// Replaces each key by its value, in one pass. Of words that overlap, the one that ends first is replaced.
    default T replaceMany(Map<String, String> replacements) {
        Map<String, String> sorted = new TreeMap<>(replacements);
        return replaceMany(List.copyOf(sorted.keySet()), List.copyOf(sorted.values()), false);
    }

    /// There is a replacement for each word, or one for all.
    default T replaceMany(List<String> words, List<String> replacements, boolean asciiCaseInsensitive) {
        if (replacements.size() != 1 && replacements.size() != words.size()) {
            throw new InvalidQueryException(
                    "replaceMany has " + words.size() + " words and " + replacements.size() + " replacements");
        }
        return call(
                new Compound.Call("str_replace_many").with("ascii_case_insensitive", asciiCaseInsensitive),
                IntStream.range(0, words.size())
                        .boxed()
                        .flatMap(i -> Stream.of(words.get(i), replacements.get(i % replacements.size())))
                        .toArray());
    }

    /// Replaces the code points from `start` up to `stop`, which count from the end if negative.
    default T replaceSlice(Object start, Object stop, Object replacement) {
        return call("utf8_replace_slice", start, stop, replacement);
    }

    /// The characters in reverse, each with its accents.
    default T reverse() {
        return call("str_reverse");
    }

    /// The code points in reverse.
    default T utf8Reverse() {
        return call("utf8_reverse");
    }

    /// The characters in reverse. It raises on a string that is not ASCII.
    default T asciiReverse() {
        return call("ascii_reverse");
    }

    /// The string `times` over.
    default T repeat(Object times) {
        return call("binary_repeat", times);
    }

    /// A regular expression that matches just this text.
    default T escapeRegex() {
        return call("str_escape_regex");
    }

    /// This string and others with a separator between them, or null where one is.
    default T joinElementWise(List<?> others, Object separator) {
        return joinElementWise(others, separator, NullParts.EMIT_NULL, "");
    }

    /// `replacement` stands for a null under [NullParts#REPLACE].
    default T joinElementWise(List<?> others, Object separator, NullParts nulls, String replacement) {
        return call(
                new Compound.Call("binary_join_element_wise")
                        .with("null_handling", nulls)
                        .with("null_replacement", replacement),
                Stream.concat(others.stream(), Stream.of(separator)).toArray());
    }
}
