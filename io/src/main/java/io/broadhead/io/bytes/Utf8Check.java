package io.broadhead.io.bytes;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.expr.body.Binaries;

/// Tells whether bytes are UTF-8. ASCII is recognized a word at a time, and only the rest is looked at closely.
public final class Utf8Check {
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int STRIDE = 4 * Long.BYTES;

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
            int first = skip(bytes, skipStrides(bytes, at, end), end, true);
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

    /// Passes four words at a time while they are all ASCII.
    private static int skipStrides(byte[] bytes, int from, int end) {
        int at = from;
        for (; at < end - STRIDE; at += STRIDE) {
            long seen = LittleEndian.getLong(bytes, at)
                    | LittleEndian.getLong(bytes, at + 8)
                    | LittleEndian.getLong(bytes, at + 16)
                    | LittleEndian.getLong(bytes, at + 24);
            if ((seen & HIGH_BITS) != 0) {
                break;
            }
        }
        return at;
    }
}
