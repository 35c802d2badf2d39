package io.broadhead.expr.body;

/// Changes of case. ASCII goes eight bytes at a time, and other characters through the mappings of [CodePoints].
public final class Casing {
    /// No mapping makes a character longer by more than this factor.
    public static final int GROWTH = 3;

    private static final int CAPITAL_SIGMA = 0x3A3;
    private static final int FINAL_SIGMA = 0x3C2;

    private Casing() {}

    /// The top bit of each byte of a word that is a character from `first` to `last`, until one is not ASCII.
    private static long within(long word, int first, int last) {
        return (word + (0x80 - first) * Utf8.LOW_BITS) & ~(word + (0x7F - last) * Utf8.LOW_BITS) & Utf8.HIGH_BITS;
    }

    private static long flipped(long word, boolean raise, boolean lower) {
        return word ^ ((raise ? within(word, 'a', 'z') : 0) | (lower ? within(word, 'A', 'Z') : 0)) >>> 2;
    }

    /// Applies a mapping, which for ASCII must `raise` small letters, `lower` capitals, or both.
    public static int map(
            byte[] table, byte[] text, int offset, int length, boolean raise, boolean lower, byte[] out, int at) {
        return mapIfAscii(text, offset, length, raise, lower, out, at)
                ? at + length
                : mapEach(table, text, offset, offset + length, raise, lower, out, at);
    }

    /// Whether the string is ASCII, and so is now written. It goes by the words that [Utf8#isAscii] reads.
    private static boolean mapIfAscii(
            byte[] text, int offset, int length, boolean raise, boolean lower, byte[] out, int at) {
        if (length <= 8) {
            Bytes.setWord(out, at, flipped(Bytes.roughWord(text, offset, length), raise, lower));
            return Utf8.isAscii(text, offset, length);
        }
        int last = length - 8;
        long bits = mapWord(text, offset, 0, raise, lower, out, at)
                | mapWord(text, offset, Math.min(8, last), raise, lower, out, at)
                | mapWord(text, offset, Math.min(16, last), raise, lower, out, at)
                | mapWord(text, offset, last, raise, lower, out, at);
        for (int i = 24; i < last; i += 8) {
            bits |= mapWord(text, offset, i, raise, lower, out, at);
        }
        return (bits & Utf8.HIGH_BITS) == 0;
    }

    /// Gives the word as it was.
    private static long mapWord(byte[] text, int offset, int index, boolean raise, boolean lower, byte[] out, int at) {
        long word = Bytes.word(text, offset + index);
        Bytes.setWord(out, at + index, flipped(word, raise, lower));
        return word;
    }

    private static int mapEach(
            byte[] table, byte[] text, int from, int end, boolean raise, boolean lower, byte[] out, int at) {
        while (from < end) {
            if (text[from] < 0) {
                int next = Utf8.next(text, from, end);
                at = CodePoints.map(table, text, from, next, out, at);
                from = next;
            } else {
                long word = Bytes.word(text, from, end - from);
                int plain = Math.min(end - from, Long.numberOfTrailingZeros(word & Utf8.HIGH_BITS) >> 3);
                Bytes.setWord(out, at, flipped(word, raise, lower));
                at += plain;
                from += plain;
            }
        }
        return at;
    }

    /// Lower case in which a sigma that ends a word has its final form.
    public static int lower(byte[] table, byte[] classes, byte[] text, int offset, int length, byte[] out, int at) {
        return mapIfAscii(text, offset, length, false, true, out, at)
                ? at + length
                : lowerEach(table, classes, text, offset, offset + length, out, at);
    }

    private static int lowerEach(byte[] table, byte[] classes, byte[] text, int offset, int end, byte[] out, int at) {
        int done = offset;
        for (int from = offset; from < end - 1; from++) {
            if (text[from] == (byte) 0xCE && isFinalSigma(classes, text, offset, end, from, from + 2)) {
                at = mapEach(table, text, done, from, false, true, out, at);
                at = Utf8.encode(FINAL_SIGMA, out, at);
                done = from + 2;
            }
        }
        return mapEach(table, text, done, end, false, true, out, at);
    }

    private static boolean isFinalSigma(byte[] classes, byte[] text, int start, int end, int from, int to) {
        if (Utf8.decode(text, from, to) != CAPITAL_SIGMA) {
            return false;
        }
        int before = Classes.CASELESS_IN_WORD;
        for (int at = from, previous = 0; (before & Classes.CASELESS_IN_WORD) != 0; at = previous) {
            previous = Utf8.previous(text, start, at);
            before = at == start ? 0 : CodePoints.classes(classes, text, previous, at);
        }
        int after = Classes.CASELESS_IN_WORD;
        for (int at = to, next = 0; (after & Classes.CASELESS_IN_WORD) != 0; at = next) {
            next = Utf8.next(text, at, end);
            after = at == end ? 0 : CodePoints.classes(classes, text, at, next);
        }
        return (before & ~after & Classes.HAS_CASE) != 0;
    }

    /// The first character in upper case, and the rest in lower.
    public static int capitalize(byte[] upper, byte[] lower, byte[] text, int offset, int length, byte[] out, int at) {
        if (length > 0 && text[offset] < 0) {
            int second = Utf8.next(text, offset, offset + length);
            at = CodePoints.map(upper, text, offset, second, out, at);
            return map(lower, text, second, offset + length - second, false, true, out, at);
        }
        int end = map(lower, text, offset, length, false, true, out, at);
        out[at] = (byte) flipped(out[at], true, false);
        return end;
    }

    /// Lower case after a character of the class `inWord`, and upper case elsewhere.
    ///
    /// @param sigmas whether a sigma that ends a word has its final form
    public static int title(
            byte[] upper,
            byte[] lower,
            byte[] classes,
            int inWord,
            boolean sigmas,
            byte[] text,
            int offset,
            int length,
            byte[] out,
            int at) {
        if (Utf8.isAscii(text, offset, length)) {
            return titleAscii(text, offset, length, out, at);
        }
        int end = offset + length;
        boolean inside = false;
        for (int from = offset, next = 0; from < end; from = next) {
            next = Utf8.next(text, from, end);
            if (text[from] >= 0) {
                out[at++] = (byte) flipped(text[from], !inside, inside);
            } else if (inside && sigmas && isFinalSigma(classes, text, offset, end, from, next)) {
                at = Utf8.encode(FINAL_SIGMA, out, at);
            } else {
                at = CodePoints.map(inside ? lower : upper, text, from, next, out, at);
            }
            inside = (CodePoints.classes(classes, text, from, next) & inWord) != 0;
        }
        return at;
    }

    private static int titleAscii(byte[] text, int offset, int length, byte[] out, int at) {
        long carried = 0;
        for (int i = 0; i < length; i += 8) {
            long word = flipped(Bytes.word(text, offset + i, length - i), false, true);
            long letters = within(word, 'a', 'z');
            Bytes.setWord(out, at + i, word ^ (letters & ~(letters << 8 | carried)) >>> 2);
            carried = letters >>> 56;
        }
        return at + length;
    }
}
