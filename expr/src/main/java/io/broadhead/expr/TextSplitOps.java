package io.broadhead.expr;

import java.util.List;

/// Splits strings, and extracts parts of them. A limit that is negative is no limit.
///
/// @param <T> `Expr` or `Series`
public interface TextSplitOps<T> extends Pipeable<T> {
    /// A list of the parts between plain separators: `split(",")` of `"a,,b"` is `["a", "", "b"]`. An empty separator
    /// gives the characters.
    default T split(Object by) {
        return split(by, false);
    }

    /// If `inclusive`, each part keeps the separator after it.
    default T split(Object by, boolean inclusive) {
        return call(new Compound.Call("str_split").with("inclusive", inclusive), by);
    }

    /// A struct of the first `n + 1` parts, named from `field_0` on, with nulls for those that are missing.
    default T splitExact(Object by, int n) {
        return splitExact(by, n, false);
    }

    /// As [#splitExact(Object, int)]. If `inclusive`, each part keeps the separator after it.
    default T splitExact(Object by, int n, boolean inclusive) {
        return call(new Compound.Call("str_split_exact").with("n", n).with("inclusive", inclusive), by);
    }

    /// A struct of `n` parts, the last of which is the rest: `splitN(" ", 2)` of `"a b c"` has `"a"` and `"b c"`.
    default T splitN(Object by, int n) {
        return call(new Compound.Call("str_splitn").with("n", n), by);
    }

    /// Cuts at the first `maxSplits` plain separators, or with `reverse` at the last.
    default T splitPattern(String separator, long maxSplits, boolean reverse) {
        return call(
                new Compound.Call("split_pattern").with("max_splits", maxSplits).with("reverse", reverse), separator);
    }

    /// A list of the parts between the matches of a regular expression.
    default T splitPatternRegex(String regex) {
        return splitPatternRegex(regex, -1);
    }

    /// Cuts at the first `maxSplits` matches of a regular expression.
    default T splitPatternRegex(String regex, long maxSplits) {
        return splitPatternRegex(regex, maxSplits, false);
    }

    /// As [#splitPatternRegex(String, long)], in any case if that is asked for.
    default T splitPatternRegex(String regex, long maxSplits, boolean ignoreCase) {
        return call(
                new Compound.Call("split_pattern_regex")
                        .with("ignore_case", ignoreCase)
                        .with("max_splits", maxSplits),
                regex);
    }

    /// A list of the parts between runs of white space. A run at either end leaves an empty part there.
    default T splitWhitespace() {
        return splitWhitespace(-1, false);
    }

    /// Cuts at the first `maxSplits` runs of white space, or with `reverse` at the last.
    default T splitWhitespace(long maxSplits, boolean reverse) {
        return call(new Compound.Call("utf8_split_whitespace")
                .with("max_splits", maxSplits)
                .with("reverse", reverse));
    }

    /// As [#splitWhitespace(long, boolean)], at ASCII white space alone.
    default T asciiSplitWhitespace(long maxSplits, boolean reverse) {
        return call(new Compound.Call("ascii_split_whitespace")
                .with("max_splits", maxSplits)
                .with("reverse", reverse));
    }

    /// The first group of the first match, or null: `extract("id=(\\d+)")` of `"a?id=42"` is `"42"`.
    default T extract(String regex) {
        return extract(regex, 1);
    }

    /// Group 0 is the whole match.
    default T extract(String regex, int group) {
        return extract(regex, group, false);
    }

    /// As [#extract(String, int)], in any case if that is asked for.
    default T extract(String regex, int group, boolean ignoreCase) {
        return call(
                new Compound.Call("str_extract").with("ignore_case", ignoreCase).with("group", group), regex);
    }

    /// A list of all matches.
    default T extractAll(String regex) {
        return extractAll(regex, false);
    }

    /// As [#extractAll(String)], in any case if that is asked for.
    default T extractAll(String regex, boolean ignoreCase) {
        return call(new Compound.Call("str_extract_all").with("ignore_case", ignoreCase), regex);
    }

    /// A struct of the first match's groups, under their names or numbers. A group that did not match is null.
    default T extractGroups(String regex) {
        return extractGroups(regex, false);
    }

    /// As [#extractGroups(String)], in any case if that is asked for.
    default T extractGroups(String regex, boolean ignoreCase) {
        return call(new Compound.Call("str_extract_groups").with("ignore_case", ignoreCase), regex);
    }

    /// A struct of the first match's groups, which must all be named, or null if there is no match.
    default T extractRegex(String regex) {
        return extractRegex(regex, false);
    }

    /// As [#extractRegex(String)], in any case if that is asked for.
    default T extractRegex(String regex, boolean ignoreCase) {
        return call(new Compound.Call("extract_regex").with("ignore_case", ignoreCase), regex);
    }

    /// As [#extractRegex(String)], with each group's first byte and length.
    default T extractRegexSpan(String regex) {
        return extractRegexSpan(regex, false);
    }

    /// As [#extractRegexSpan(String)], in any case if that is asked for.
    default T extractRegexSpan(String regex, boolean ignoreCase) {
        return call(new Compound.Call("extract_regex_span").with("ignore_case", ignoreCase), regex);
    }

    /// A list of the occurrences of some plain words. Of those that overlap, the one that ends first is taken.
    default T extractMany(List<String> words) {
        return extractMany(words, false, false);
    }

    /// As [#extractMany(List)], where ASCII letters may match in either case and occurrences may overlap.
    default T extractMany(List<String> words, boolean asciiCaseInsensitive, boolean overlapping) {
        return call(
                new Compound.Call("str_extract_many")
                        .with("ascii_case_insensitive", asciiCaseInsensitive)
                        .with("overlapping", overlapping),
                words.toArray());
    }
}
