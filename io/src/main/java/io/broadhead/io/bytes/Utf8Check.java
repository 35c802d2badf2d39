package io.broadhead.io.bytes;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.expr.body.Binaries;

/// Tells whether bytes are UTF-8. ASCII is recognized a word at a time, and only the rest is looked at closely.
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
        int end = offset + length;
        int at = offset;
        while (true) {
            int first = skip(bytes, at, end, true);
            at = skip(bytes, first, end, false);
            if (at > end - Long.BYTES) {
                return Binaries.isText(bytes, first, end - first);
            }
            if (!Binaries.isText(bytes, first, at - first)) {
                return false;
            }
        }
    }

    /// Passes whole words while they are all ASCII, or while they are not. No character straddles an ASCII word's edge.
    private static int skip(byte[] bytes, int from, int end, boolean ascii) {
        int at = from;
        while (at <= end - Long.BYTES && ((LittleEndian.getLong(bytes, at) & HIGH_BITS) == 0) == ascii) {
            at += Long.BYTES;
        }
        return at;
    }
}
