package io.broadhead.expr.body;

/// Hex and base64, as RFC 4648 has them, and hashes of bytes.
public final class Codes {
    private static final int MURMUR_FIRST = 0xCC9E2D51;
    private static final int MURMUR_SECOND = 0x1B873593;

    private Codes() {}

    public static int toHex(byte[] text, int offset, int length, byte[] out, int at) {
        for (int i = 0; i < length; i += 4) {
            long word = Bytes.word(text, offset + i, length - i) & 0xFFFF_FFFFL;
            word = (word | word << 16) & 0x0000_FFFF_0000_FFFFL;
            word = (word | word << 8) & 0x00FF_00FF_00FF_00FFL;
            long digits = (word >>> 4 | word << 8) & 0x0F * Utf8.LOW_BITS;
            long letters = (digits + 6 * Utf8.LOW_BITS) >>> 4 & Utf8.LOW_BITS;
            Bytes.setWord(out, at + 2 * i, digits + '0' * Utf8.LOW_BITS + letters * ('a' - '0' - 10));
        }
        return at + 2 * length;
    }

    /// The value of a hex digit, or -1.
    public static int hexDigit(int unit) {
        int letter = (unit | 0x20) - 'a';
        return unit >= '0' && unit <= '9' ? unit - '0' : letter >= 0 && letter < 6 ? letter + 10 : -1;
    }

    public static boolean isHex(byte[] text, int offset, int length) {
        int digits = 0;
        for (int i = 0; i < length; i++) {
            digits |= hexDigit(text[offset + i]);
        }
        return digits >= 0 && length % 2 == 0;
    }

    public static int fromHex(byte[] text, int offset, int length, byte[] out, int at) {
        for (int i = 1; i < length; i += 2) {
            out[at++] = (byte) (hexDigit(text[offset + i - 1]) << 4 | hexDigit(text[offset + i]));
        }
        return at;
    }

    /// `alphabet` has base64's 64 characters.
    public static int toBase64(byte[] alphabet, byte[] text, int offset, int length, byte[] out, int at) {
        for (int i = 0; i < length; i += 3) {
            long bits = Long.reverseBytes(Bytes.word(text, offset + i, length - i));
            out[at++] = alphabet[(int) (bits >>> 58)];
            out[at++] = alphabet[(int) (bits >>> 52) & 63];
            out[at++] = i + 1 < length ? alphabet[(int) (bits >>> 46) & 63] : (byte) '=';
            out[at++] = i + 2 < length ? alphabet[(int) (bits >>> 40) & 63] : (byte) '=';
        }
        return at;
    }

    private static int unpadded(byte[] text, int offset, int length) {
        return length < 4 || text[offset + length - 1] != '='
                ? length
                : text[offset + length - 2] == '=' ? length - 2 : length - 1;
    }

    /// Whether text is exactly what [#toBase64] writes for some bytes. `values` has each byte's value as a digit, or
    /// -1.
    public static boolean isBase64(byte[] values, byte[] text, int offset, int length) {
        int digits = unpadded(text, offset, length);
        int all = 0;
        int last = 0;
        for (int i = 0; i < digits; i++) {
            last = values[text[offset + i] & 0xFF];
            all |= last;
        }
        return length % 4 == 0 && all >= 0 && (last & ((1 << (2 * (length - digits))) - 1)) == 0;
    }

    public static int fromBase64(byte[] values, byte[] text, int offset, int length, byte[] out, int at) {
        int digits = unpadded(text, offset, length);
        int bits = 0;
        for (int i = 0; i < digits; i++) {
            bits = bits << 6 | values[text[offset + i] & 0xFF];
            if (i % 4 != 0) {
                out[at++] = (byte) (bits >> (6 - 2 * (i % 4)));
            }
        }
        return at;
    }

    /// MurmurHash3's 32-bit form for x86, with the seed 0.
    public static long murmur3(byte[] text, int offset, int length) {
        int hash = 0;
        for (int i = 0; i < length; i += 4) {
            int block = (int) Bytes.word(text, offset + i, length - i) * MURMUR_FIRST;
            hash ^= (block << 15 | block >>> 17) * MURMUR_SECOND;
            hash = i + 4 <= length ? (hash << 13 | hash >>> 19) * 5 + 0xE6546B64 : hash;
        }
        hash ^= length;
        hash = (hash ^ hash >>> 16) * 0x85EBCA6B;
        hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
        return (hash ^ hash >>> 16) & 0xFFFF_FFFFL;
    }
}
