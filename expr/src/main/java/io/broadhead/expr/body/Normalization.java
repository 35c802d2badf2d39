package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Writers that leave what is not ASCII to the JDK.
@CpuOnly("it needs Unicode's algorithms from the JDK's library")
public final class Normalization {
    /// No normal form makes UTF-8 longer by more than this factor.
    public static final int GROWTH = 11;

    private static final Pattern CLUSTER = Pattern.compile("\\X");
    private static final byte[] LINE_BREAK = {'\r', '\n'};

    private Normalization() {}

    /// `form` is a [Normalizer.Form].
    public static int normalize(Object form, byte[] text, int offset, int length, byte[] out, int at) {
        return Utf8.isAscii(text, offset, length)
                ? Bytes.copy(text, offset, length, out, at)
                : write(Normalizer.normalize(new String(text, offset, length, UTF_8), (Normalizer.Form) form), out, at);
    }

    /// Reverses the order of the grapheme clusters, so that a letter keeps its accents.
    public static int reverseClusters(byte[] text, int offset, int length, byte[] out, int at) {
        if (isOneCodePointEach(text, offset, length)) {
            return Edits.reverse(text, offset, length, false, out, at);
        }
        StringBuilder reversed = new StringBuilder();
        CLUSTER.matcher(new String(text, offset, length, UTF_8))
                .results()
                .map(MatchResult::group)
                .toList()
                .reversed()
                .forEach(reversed::append);
        return write(reversed.toString(), out, at);
    }

    /// Below the combining marks, which start with the byte 0xCC, only a line break is a cluster of two.
    private static boolean isOneCodePointEach(byte[] text, int offset, int length) {
        for (int i = Utf8.isAscii(text, offset, length) ? length : 0; i < length; i++) {
            if ((text[offset + i] & 0xFF) >= 0xCC) {
                return false;
            }
        }
        return !Strings.contains(text, offset, length, LINE_BREAK, 0, LINE_BREAK.length);
    }

    private static int write(String text, byte[] out, int at) {
        byte[] bytes = text.getBytes(UTF_8);
        return Bytes.copy(bytes, 0, bytes.length, out, at);
    }
}
