package io.broadhead.expr.body;

/// Bytes that need not be text.
public final class Binaries {
    /// U+FFFD in UTF-8, as a little-endian word.
    private static final long REPLACEMENT = 0xBDBFEFL;

    private Binaries() {}

    public static boolean isText(byte[] bytes, int offset, int length) {
        int at = offset;
        while (at < offset + length) {
            boolean ascii = (Bytes.word(bytes, at, offset + length - at) & Utf8.HIGH_BITS) == 0;
            int size = ascii ? Math.min(8, offset + length - at) : sequence(bytes, at, offset + length);
            if (size < 0) {
                return false;
            }
            at += size;
        }
        return true;
    }

    /// Writes U+FFFD for each longest start of a sequence that goes wrong, as Unicode recommends. That may take three
    /// bytes for one.
    public static int repaired(byte[] bytes, int offset, int length, byte[] out, int at) {
        int end = at;
        int from = offset;
        while (from < offset + length) {
            int size = sequence(bytes, from, offset + length);
            Bytes.setWord(out, end, size < 0 ? REPLACEMENT : Bytes.word(bytes, from, size));
            end += size < 0 ? 3 : size;
            from += Math.abs(size);
        }
        return end;
    }

    /// The bytes of the code point at `at` or, negated, those that pass for the start of one.
    private static int sequence(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xFF;
        if (lead < 0xC2 || lead > 0xF4) {
            return lead < 0x80 ? 1 : -1;
        }
        int size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        // The second byte rules out long forms, surrogates and what lies past U+10FFFF.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (int i = 1; i < size; i++) {
            int unit = i < end - at ? bytes[at + i] & 0xFF : 0;
            if (unit < least || unit > greatest) {
                return -i;
            }
            least = 0x80;
            greatest = 0xBF;
        }
        return size;
    }

    public static boolean hasLength(int length, int wanted) {
        return length == wanted;
    }
}
