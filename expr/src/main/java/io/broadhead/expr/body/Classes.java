package io.broadhead.expr.body;

/// Tests on the classes of a string's characters, which a table of [CodePoints] gives as these bits.
public final class Classes {
    public static final int LETTER = 1;
    public static final int DECIMAL = 1 << 1;
    public static final int DIGIT = 1 << 2;
    public static final int NUMERIC = 1 << 3;
    public static final int PRINTABLE = 1 << 4;
    public static final int LOWER = 1 << 5;
    public static final int UPPER = 1 << 6;

    /// In lower, upper or title case, as Arrow has them.
    public static final int CASED = 1 << 7;

    /// Unicode's properties Alphabetic, Cased and Case_Ignorable.
    public static final int ALPHABETIC = 1 << 8;

    public static final int HAS_CASE = 1 << 9;
    public static final int CASELESS_IN_WORD = 1 << 10;

    private Classes() {}

    /// Whether every character is in one of some classes.
    public static boolean all(byte[] table, byte[] text, int offset, int length, int wanted, boolean ifEmpty) {
        int end = offset + length;
        for (int at = offset, next = 0; at < end; at = next) {
            next = Utf8.next(text, at, end);
            if ((CodePoints.classes(table, text, at, next) & wanted) == 0) {
                return false;
            }
        }
        return length > 0 || ifEmpty;
    }

    /// Whether there are cased characters, and all are in one case.
    public static boolean inCase(byte[] table, byte[] text, int offset, int length, int wanted) {
        int end = offset + length;
        int seen = 0;
        for (int at = offset, next = 0; at < end; at = next) {
            next = Utf8.next(text, at, end);
            int classes = CodePoints.classes(table, text, at, next);
            if ((classes & (CASED | wanted)) == CASED) {
                return false;
            }
            seen |= classes;
        }
        return (seen & CASED) != 0;
    }

    /// Whether there are cased characters, and just those that follow another are in lower case.
    public static boolean isTitle(byte[] table, byte[] text, int offset, int length) {
        int end = offset + length;
        int last = 0;
        int seen = 0;
        for (int at = offset, next = 0; at < end; at = next) {
            next = Utf8.next(text, at, end);
            int classes = CodePoints.classes(table, text, at, next);
            if ((classes & CASED) != 0 && ((classes & LOWER) != 0) != ((last & CASED) != 0)) {
                return false;
            }
            last = classes;
            seen |= classes;
        }
        return (seen & CASED) != 0;
    }
}
