package io.broadhead.benchmarks.functions;

import io.broadhead.expr.ColumnOps;
import java.util.List;

final class StringCalls {
    static final List<Call> ALL = List.of(
            new Call(
                    "starts_with",
                    c -> c.get("s").str().startsWith("gra"),
                    "starts_with(s, 'gra')",
                    "s.str.startsWith('gra')",
                    "pc.starts_with(s, 'gra')"),
            new Call(
                    "slice",
                    c -> c.get("s").str().slice(2, 8),
                    "substr(s, 3, 8)",
                    "s.str.slice(2, 8)",
                    "pc.utf8_slice_codeunits(s, 2, 10)"),
            new Call(
                    "contains",
                    c -> c.get("s").str().containsLiteral("harbour"),
                    "contains(s, 'harbour')",
                    "s.str.contains('harbour', true)",
                    "pc.match_substring(s, 'harbour')"),
            new Call(
                    "like",
                    c -> c.get("s").str().like("%ar%pine%"),
                    "s LIKE '%ar%pine%'",
                    "s.str.contains('ar.*pine')",
                    "pc.match_like(s, '%ar%pine%')"),
            new Call("length", c -> c.get("s").str().lenChars(), "length(s)", null, "pc.utf8_length(s)"),
            new Call(
                    "upper",
                    c -> c.get("s").str().toUppercase(),
                    "upper(s)",
                    "s.str.toUpperCase()",
                    "pc.utf8_upper(s)"),
            new Call(
                    "trim",
                    c -> c.get("s").str().stripChars(),
                    "trim(s)",
                    "s.str.strip()",
                    "pc.utf8_trim_whitespace(s)"),
            new Call(
                    "pad",
                    c -> c.get("digits").str().padStart(12, "*"),
                    "lpad(digits, 12, '*')",
                    "digits.str.padStart(12, '*')",
                    "pc.utf8_lpad(digits, 12, '*')"),
            new Call(
                    "replace",
                    c -> c.get("s").str().replaceAllLiteral("ar", "---"),
                    "replace(s, 'ar', '---')",
                    "s.str.replaceAll('ar', '---', true)",
                    "pc.replace_substring(s, 'ar', '---')"),
            new Call(
                    "join",
                    c -> c.get("s").str().joinElementWise(List.of(c.named("digits")), "-"),
                    "s || '-' || digits",
                    "pl.concatString([s, digits], '-', false)",
                    "pc.binary_join_element_wise(s, digits, '-')"),
            new Call(
                    "split_get",
                    c -> ((ColumnOps<?>) c.get("s").str().split(" ")).list().get(1),
                    "split_part(s, ' ', 2)",
                    "s.str.split(' ').lst.get(1)",
                    "pc.list_element(pc.split_pattern(s, ' '), 1)"),
            new Call(
                    "regex",
                    c -> c.get("s").str().contains("[a-f]+ [0-9]{2}$"),
                    "regexp_matches(s, '[a-f]+ [0-9]{2}$')",
                    "s.str.contains('[a-f]+ [0-9]{2}$')",
                    "pc.match_substring_regex(s, '[a-f]+ [0-9]{2}$')"),
            new Call(
                    "extract",
                    c -> c.get("s").str().extract("([a-z]+) [0-9]"),
                    "nullif(regexp_extract(s, '([a-z]+) [0-9]', 1), '')",
                    "s.str.extract('([a-z]+) [0-9]', 1)",
                    "pc.struct_field(pc.extract_regex(s, '(?P<n>[a-z]+) [0-9]'), 'n')"),
            new Call(
                    "replace_regex",
                    c -> c.get("s").str().replaceAll("[0-9]+", "#"),
                    "regexp_replace(s, '[0-9]+', '#', 'g')",
                    "s.str.replaceAll('[0-9]+', '#')",
                    "pc.replace_substring_regex(s, '[0-9]+', '#')"));

    private StringCalls() {}
}
