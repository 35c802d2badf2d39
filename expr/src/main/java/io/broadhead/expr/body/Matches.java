package io.broadhead.expr.body;

/// Looks for a regular expression whose whole automaton is a table of little-endian 32-bit numbers.
///
/// The table has a header, the symbol of each of the first 256 code points, the first code point and the symbol of each
/// range of characters, and then the transitions. The automaton reads backwards. A transition is twice the next state,
/// plus 1 if a match starts after the symbol, and is negative if none starts there or anywhere earlier.
public final class Matches {
    private static final int READS_BYTES = 0;
    private static final int EDGE_SYMBOL = 1;
    private static final int RANGE_COUNT = 2;
    private static final int LOW_SYMBOLS = 3;
    private static final int RANGES = LOW_SYMBOLS + 256;

    private Matches() {}

    public static boolean occurs(byte[] table, byte[] text, int offset, int length) {
        return start(table, text, offset, length, true) >= 0;
    }

    /// The position of the first match, or -1.
    public static long find(byte[] table, byte[] text, int offset, int length) {
        return start(table, text, offset, length, false);
    }

    private static int start(byte[] table, byte[] text, int offset, int length, boolean anyWillDo) {
        boolean readsBytes = entry(table, READS_BYTES) != 0;
        int transitions = RANGES + 2 * entry(table, RANGE_COUNT);
        int found = -1;
        int state = 0;
        int end = offset + length;
        while (end > offset) {
            int at = readsBytes ? end - 1 : Utf8.previous(text, offset, end);
            int point = readsBytes ? text[at] & 0xFF : Utf8.decode(text, at, end);
            int transition = entry(table, transitions + state + symbol(table, point));
            if (transition < 0 || (anyWillDo && found >= 0)) {
                return found;
            }
            found = (transition & 1) != 0 ? end - offset : found;
            state = transition >> 1;
            end = at;
        }
        return (entry(table, transitions + state + entry(table, EDGE_SYMBOL)) & 1) != 0 ? 0 : found;
    }

    private static int symbol(byte[] table, int point) {
        if (point < RANGES - LOW_SYMBOLS) {
            return entry(table, LOW_SYMBOLS + point);
        }
        int first = 0;
        int last = entry(table, RANGE_COUNT) - 1;
        while (first < last) {
            int middle = (first + last + 1) / 2;
            if (entry(table, RANGES + 2 * middle) <= point) {
                first = middle;
            } else {
                last = middle - 1;
            }
        }
        return entry(table, RANGES + 2 * first + 1);
    }

    private static int entry(byte[] table, int index) {
        return Keywords.number(table, 4 * index);
    }
}
