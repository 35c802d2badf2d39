package io.broadhead.io.bytes;

import io.broadhead.engine.column.ByteRanges;

/// Tells whether bytes are UTF-8. ASCII is recognized a block at a time, and other blocks pass through an automaton
/// that takes no branch.
public final class Utf8Check {
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int BLOCK_BYTES = 32;

    // A state is the position of its 6 bits in a word of NEXT, so that a step is one shift.
    private static final int STATE_MASK = 63;
    private static final int BROKEN = 0;
    private static final int WHOLE = 6;
    private static final int LACKS_1 = 12;
    private static final int LACKS_2 = 18;
    private static final int LACKS_3 = 24;
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;

    /// For each byte, the state to which it leads from every state.
    private static final long[] NEXT = new long[256];

    static {
        allow(WHOLE, 0x00, 0x7F, WHOLE);
        allow(WHOLE, 0xC2, 0xDF, LACKS_1);
        allow(WHOLE, 0xE0, 0xE0, AFTER_E0);
        allow(WHOLE, 0xE1, 0xEC, LACKS_2);
        allow(WHOLE, 0xED, 0xED, AFTER_ED);
        allow(WHOLE, 0xEE, 0xEF, LACKS_2);
        allow(WHOLE, 0xF0, 0xF0, AFTER_F0);
        allow(WHOLE, 0xF1, 0xF3, LACKS_3);
        allow(WHOLE, 0xF4, 0xF4, AFTER_F4);
        allow(AFTER_E0, 0xA0, 0xBF, LACKS_1);
        allow(AFTER_ED, 0x80, 0x9F, LACKS_1);
        allow(AFTER_F0, 0x90, 0xBF, LACKS_2);
        allow(AFTER_F4, 0x80, 0x8F, LACKS_2);
        allow(LACKS_3, 0x80, 0xBF, LACKS_2);
        allow(LACKS_2, 0x80, 0xBF, LACKS_1);
        allow(LACKS_1, 0x80, 0xBF, WHOLE);
    }

    private Utf8Check() {}

    private static void allow(int state, int leastByte, int greatestByte, int next) {
        for (int unit = leastByte; unit <= greatestByte; unit++) {
            NEXT[unit] |= (long) next << state;
        }
    }

    public static boolean isAscii(byte[] bytes, int offset, int length) {
        int words = length >>> 3;
        long seen = ByteRanges.word(bytes, offset + 8 * words, length & 7);
        for (int i = 0; i < words; i++) {
            seen |= LittleEndian.getLong(bytes, offset + 8 * i);
        }
        return (seen & HIGH_BITS) == 0;
    }

    public static boolean isValid(byte[] bytes, int offset, int length) {
        int blocks = length / BLOCK_BYTES;
        int state = WHOLE;
        for (int block = 0; block < blocks; block++) {
            int at = offset + BLOCK_BYTES * block;
            long seen = LittleEndian.getLong(bytes, at)
                    | LittleEndian.getLong(bytes, at + 8)
                    | LittleEndian.getLong(bytes, at + 16)
                    | LittleEndian.getLong(bytes, at + 24);
            if (((seen & HIGH_BITS) | (state ^ WHOLE)) != 0) {
                state = follow(state, bytes, at, BLOCK_BYTES);
                if (state == BROKEN) {
                    return false;
                }
            }
        }
        int rest = length % BLOCK_BYTES;
        int at = offset + length - rest;
        return (state == WHOLE && isAscii(bytes, at, rest)) || follow(state, bytes, at, rest) == WHOLE;
    }

    private static int follow(int from, byte[] bytes, int offset, int length) {
        long state = from;
        for (int i = 0; i < length; i++) {
            state = NEXT[bytes[offset + i] & 0xFF] >>> state;
        }
        return (int) state & STATE_MASK;
    }
}
