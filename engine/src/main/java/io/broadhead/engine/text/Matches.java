package io.broadhead.engine.text;

import io.broadhead.expr.body.Keywords;
import io.broadhead.expr.regex.Regex;
import io.broadhead.expr.regex.Searcher;

/// Finds the parts of strings that patterns pick.
final class Matches {
    private Matches() {}

    static Parts.Finder all(Regex regex) {
        return (text, start, end, _, _, parts) -> {
            for (Searcher match = regex.search(text, start, end - start); match.find(); ) {
                parts.add(match.start(0), match.end(0));
            }
        };
    }

    /// What lies around the first `most` matches, or around all if that is negative.
    static Parts.Finder between(Regex regex, long most) {
        return (text, start, end, _, _, parts) -> {
            Searcher match = regex.search(text, start, end - start);
            int from = start;
            for (long left = most; left != 0 && match.find(); left--) {
                parts.add(from, match.start(0));
                from = match.end(0);
            }
            parts.add(from, end);
        };
    }

    /// The groups of the first match.
    static Parts.Finder groups(Regex regex) {
        int groups = regex.groups().size();
        return (text, start, end, _, _, parts) -> {
            Searcher match = regex.search(text, start, end - start);
            for (int group = match.find() ? 1 : groups + 1; group <= groups; group++) {
                parts.add(match.start(group), match.end(group));
            }
        };
    }

    /// The occurrences of the words in a table of [Keywords], by their ends and then the longest first.
    static Parts.Finder words(byte[] table, boolean overlapping) {
        return (text, start, end, _, _, parts) -> {
            for (int at = start, row = Keywords.ROOT; at < end; at++) {
                row = Keywords.step(table, row, text[at]);
                for (int entry = Keywords.number(table, row); entry != 0; ) {
                    parts.add(at + 1 - Keywords.number(table, entry), at + 1);
                    entry = overlapping ? Keywords.number(table, entry + Keywords.SHORTER) : 0;
                    row = overlapping ? row : Keywords.ROOT;
                }
            }
        };
    }
}
