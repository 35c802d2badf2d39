package io.broadhead.io.bytes;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.expr.body.Binaries;

/// Tells whether bytes are UTF-8. ASCII is recognized a word at a time, and the rest is left to the JDK.
public final class Utf8Check {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8Check() {}

    public static boolean isAscii(byte[] bytes, int offset, int length) {
        int words = length >>> 3;
        long seen = ByteRanges.word(bytes, offset + 8 * words, length & 7);
        for (int i = 0; i < words; i++) {
            seen |= LittleEndian.getLong(bytes, offset + 8 * i);
        }
        return (seen & HIGH_BITS) == 0;
    }

    public static boolean isValid(byte[] bytes, int offset, int length) {
        return isAscii(bytes, offset, length) || Binaries.isText(bytes, offset, length);
    }
}
