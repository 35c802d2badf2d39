package io.broadhead.expr.body;

import io.broadhead.expr.regex.Regex;
import io.broadhead.expr.regex.Rewrite;
import io.broadhead.expr.regex.Searcher;

/// Regular expressions. A `regex` is a [Regex], and a `rewrite` is a [Rewrite].
@CpuOnly("it runs a regular expression")
public final class Patterns {
    private Patterns() {}

    public static boolean occurs(Object regex, byte[] text, int offset, int length) {
        return ((Regex) regex).occursIn(text, offset, length);
    }

    public static long count(Object regex, byte[] text, int offset, int length) {
        long count = 0;
        for (Searcher match = ((Regex) regex).search(text, offset, length); match.find(); ) {
            count++;
        }
        return count;
    }

    /// The position of the first match, or -1.
    public static long find(Object regex, byte[] text, int offset, int length) {
        int index = ((Regex) regex).search(text, offset, length).peek();
        return index < 0 ? -1 : index - offset;
    }

    /// The span of a group of the first match. It is empty and at the index -1 if there is none.
    public static long group(Object regex, byte[] text, int offset, int length, int group) {
        Searcher match = ((Regex) regex).search(text, offset, length);
        return match.find() ? (long) match.start(group) << 32 | (match.end(group) - match.start(group)) : -1L << 32;
    }

    public static boolean isFound(long span) {
        return span >= 0;
    }

    /// A span's offset, which lies inside the array even if nothing was found.
    public static int offset(long span) {
        return Math.max(Texts.offset(span), 0);
    }

    public static long room(Object rewrite, byte[] text, int offset, int length) {
        return ((Rewrite) rewrite).room(text, offset, length);
    }

    public static int replace(Object rewrite, byte[] text, int offset, int length, long most, byte[] out, int at) {
        return ((Rewrite) rewrite).write(text, offset, length, most, out, at);
    }
}
