package io.broadhead.expr.body;

/// Searches for many words at once, in a table of little-endian 32-bit numbers that are mostly indices into itself.
///
/// It starts with the column of each byte. A state's row has the entry of the longest word that ends there, or 0, and
/// then the next row for each column. An entry has its word's length, the entry of the next shorter word that ends
/// with it, and the length and bytes of its replacement.
public final class Keywords {
    public static final int UNITS = 256;
    public static final int ROOT = 4 * UNITS;
    public static final int SHORTER = 4;
    public static final int ENTRY_BYTES = 12;

    private static final int REPLACEMENT_LENGTH = 8;

    private Keywords() {}

    public static int number(byte[] table, int index) {
        return (int) Bytes.word(table, index);
    }

    /// The row that follows a byte.
    public static int step(byte[] table, int row, int unit) {
        return number(table, row + number(table, 4 * (unit & 0xFF)));
    }

    public static boolean occur(byte[] table, byte[] text, int offset, int length) {
        int row = ROOT;
        for (int i = 0; i < length; i++) {
            row = step(table, row, text[offset + i]);
            if (number(table, row) != 0) {
                return true;
            }
        }
        return false;
    }

    /// Room for [#replace], where no replacement is more than `growth` times as long as its word.
    public static long room(byte[] table, byte[] text, int offset, int length, int growth) {
        if ((long) length * growth <= Texts.LOOSE_ROOM) {
            return (long) length * growth;
        }
        long room = length;
        int row = ROOT;
        for (int i = 0; i < length; i++) {
            row = step(table, row, text[offset + i]);
            if (number(table, row) != 0) {
                room += number(table, number(table, row) + REPLACEMENT_LENGTH);
                row = ROOT;
            }
        }
        return room;
    }

    /// Replaces the word that ends first, and goes on after it.
    public static int replace(byte[] table, byte[] text, int offset, int length, byte[] out, int at) {
        int row = ROOT;
        int done = 0;
        for (int i = 0; i < length; i++) {
            row = step(table, row, text[offset + i]);
            int entry = number(table, row);
            if (entry != 0) {
                at = Bytes.copy(text, offset + done, i + 1 - number(table, entry) - done, out, at);
                at = Bytes.copy(table, entry + ENTRY_BYTES, number(table, entry + REPLACEMENT_LENGTH), out, at);
                done = i + 1;
                row = ROOT;
            }
        }
        return Bytes.copy(text, offset + done, length - done, out, at);
    }
}
