package io.broadhead.expr.body;

import io.broadhead.expr.regex.Regex;

/// Regular expressions.
@CpuOnly("it runs a regular expression")
public final class Patterns {
    private Patterns() {}

    /// `regex` is a [Regex].
    public static boolean occurs(Object regex, byte[] text, int offset, int length) {
        return ((Regex) regex).occursIn(text, offset, length);
    }
}
