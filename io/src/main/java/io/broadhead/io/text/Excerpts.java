package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.grammar.Quoting;

/// Text from a file, as a message quotes it.
public final class Excerpts {
    private static final int MOST_BYTES = 80;

    private Excerpts() {}

    public static String of(byte[] text, long span) {
        int length = Math.min(Vec.length(span), MOST_BYTES);
        return Quoting.quote(new String(text, Vec.offset(span), length, UTF_8))
                + (length < Vec.length(span) ? " ..." : "");
    }
}
