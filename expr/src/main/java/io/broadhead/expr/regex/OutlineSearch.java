package io.broadhead.expr.regex;

import io.broadhead.expr.body.Strings;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.stream.Stream;

/// Tests whether strings hold an [Outline]. Its literals lie in one array that can be read a word at a time.
final class OutlineSearch {
    private final byte[] literals;
    private final int prefixLength;
    private final int[] innerLengths;
    private final int suffixLength;
    private final boolean whole;

    OutlineSearch(Outline outline) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(outline.prefix());
        Stream.of(outline.inner()).forEach(all::writeBytes);
        all.writeBytes(outline.suffix());
        literals = Arrays.copyOf(all.toByteArray(), all.size() + Long.BYTES);
        prefixLength = outline.prefix().length;
        innerLengths =
                Stream.of(outline.inner()).mapToInt(literal -> literal.length).toArray();
        suffixLength = outline.suffix().length;
        whole = outline.whole();
    }

    boolean occursIn(byte[] text, int offset, int length) {
        if ((whole && length != prefixLength) || !Strings.startsWith(text, offset, length, literals, 0, prefixLength)) {
            return false;
        }
        int at = prefixLength;
        int literal = prefixLength;
        for (int literalLength : innerLengths) {
            at = Strings.after(text, offset, length, at, literals, literal, literalLength);
            literal += literalLength;
        }
        return Strings.endsAfter(text, offset, length, at, literals, literal, suffixLength);
    }
}
