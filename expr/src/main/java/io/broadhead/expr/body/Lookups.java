package io.broadhead.expr.body;

/// Reads the tables that planning makes of a set of literals. A table begins with [#HEADER] bytes that only lowering
/// reads. No lookup branches on whether it finds its key.
public final class Lookups {
    public static final int HEADER = 24;

    /// The longest string that is its own key.
    public static final int LONGEST_PACKED = 7;

    private static final long NAN_KEY = 0x7FF8_0000_0000_0000L;
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private Lookups() {}

    /// All NaNs have one key, and so have the zeros.
    public static long key(double value) {
        return Double.isNaN(value) ? NAN_KEY : Double.doubleToRawLongBits(value + 0.0);
    }

    /// A short string's bytes below its length, or -1 for a longer one.
    public static long packed(byte[] text, int offset, int length) {
        if (length > LONGEST_PACKED) {
            return -1;
        }
        return length == 0 ? 0 : Bytes.word(text, offset, length) | (long) length << 56;
    }

    public static long fingerprint(byte[] text, int offset, int length, long seed) {
        long hash = seed * (2L * length + 1);
        for (int i = 0; i < length; i += 8) {
            hash = mix(hash, Bytes.word(text, offset + i, length - i));
        }
        return hash;
    }

    public static long fingerprint(long low, long high, long seed) {
        return mix(seed, high) ^ low;
    }

    /// A key may lie in two slots, which the two halves of this give.
    public static long mix(long seed, long key) {
        return Math.unsignedMultiplyHigh(key ^ seed, GOLDEN_RATIO) ^ ((key ^ seed) * GOLDEN_RATIO);
    }

    /// Tests one of `count` bits, the first of which is for the key `least`. A clear bit follows them.
    public static boolean inBitmap(byte[] table, long key, long least, long count) {
        int bit = place(key, least, count);
        return (table[HEADER + (bit >>> 3)] >> (bit & 7) & 1) != 0;
    }

    /// A key's position among the members, or -1, from a word for each key of a range and a -1 after them.
    public static long positionInRange(byte[] table, long key, long least, long count) {
        return Bytes.word(table, HEADER + 8 * place(key, least, count));
    }

    private static int place(long key, long least, long count) {
        return (int) (Integers.lessUnsigned(key - least, count) ? key - least : count);
    }

    /// Looks in slots of one key each. Those that would be empty repeat a member.
    public static boolean inSlots(byte[] table, long key, long seed, long mask) {
        long hash = mix(seed, key);
        long first = Bytes.word(table, HEADER + 8 * (int) (hash & mask));
        long second = Bytes.word(table, HEADER + 8 * (int) (hash >>> 32 & mask));
        return (unless(first, key) & unless(second, key)) == 0;
    }

    /// A key's position, or -1, from slots of a key and its position plus one.
    public static long positionInSlots(byte[] table, long key, long seed, long mask) {
        long hash = mix(seed, key);
        int first = HEADER + 16 * (int) (hash & mask);
        int second = HEADER + 16 * (int) (hash >>> 32 & mask);
        return ((Bytes.word(table, first + 8) & ~unless(Bytes.word(table, first), key))
                        | (Bytes.word(table, second + 8) & ~unless(Bytes.word(table, second), key)))
                - 1;
    }

    /// All ones, unless the two are equal.
    private static long unless(long a, long b) {
        return ((a ^ b) | -(a ^ b)) >> 63;
    }

    /// One word of the entry at a position, which may be -1. Entries have `words` each.
    public static long entry(byte[] table, long position, int words, int word) {
        return Bytes.word(table, HEADER + 8 * (((int) position + 1) * words + word));
    }

    /// Whether the entry at a position is not null, going by a byte for each from `start` on.
    public static boolean isPresent(byte[] table, long position, int start) {
        return table[start + (int) position + 1] != 0;
    }
}
