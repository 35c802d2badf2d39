package io.broadhead.expr.body;

/// Reads a table with an entry for each code point. It starts with a 16-bit number for each block of code points,
/// which picks one of the blocks of entries that follow. ASCII's is the first.
///
/// An entry of a table of [Classes] has 16 bits. That of a mapping has 64: the UTF-8 that the code point becomes, and
/// its length in the top byte; or 0 if it stays.
public final class CodePoints {
    public static final int BLOCK = 128;
    public static final int INDEX_BYTES = 2 * (Character.MAX_CODE_POINT + 1) / BLOCK;
    public static final int LENGTH_SHIFT = 56;

    private CodePoints() {}

    private static long entry(byte[] table, int point, int width) {
        int block = point < BLOCK ? 0 : (int) Bytes.word(table, 2 * (point >> 7)) & 0xFFFF;
        return Bytes.word(table, INDEX_BYTES + (block * BLOCK + (point & (BLOCK - 1))) * width);
    }

    /// The classes of the character between two indices.
    static int classes(byte[] table, byte[] text, int from, int to) {
        return (int) entry(table, Utf8.decode(text, from, to), 2) & 0xFFFF;
    }

    /// Writes what a mapping makes of the character between two indices.
    static int map(byte[] table, byte[] text, int from, int to, byte[] out, int at) {
        long mapped = entry(table, Utf8.decode(text, from, to), 8);
        if (mapped == 0) {
            return Bytes.copy(text, from, to - from, out, at);
        }
        Bytes.setWord(out, at, mapped);
        return at + (int) (mapped >>> LENGTH_SHIFT);
    }
}
