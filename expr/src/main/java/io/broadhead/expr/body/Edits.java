package io.broadhead.expr.body;

/// Writers that pad, repeat, reverse, step through and replace parts of strings. With `bytes` they count bytes, and
/// otherwise code points.
public final class Edits {
    /// The widest that a string may be padded.
    public static final long WIDEST = Texts.LONGEST / 4;

    private Edits() {}

    /// How many characters a string of `count` lacks.
    public static long missing(long width, long count) {
        return width > count ? width - count : 0;
    }

    /// The padding that goes to the left of a centred string.
    public static long half(long missing, boolean leanLeft) {
        return (leanLeft ? missing : missing + 1) >> 1;
    }

    /// 1 if a string starts with a sign, and else 0.
    public static int signLength(byte[] text, int offset, int length) {
        return length > 0 && (text[offset] == '+' || text[offset] == '-') ? 1 : 0;
    }

    public static long repeatedLength(int length, long times) {
        return length * Math.min(times, Texts.LONGEST + 1L);
    }

    public static int repeat(byte[] text, int offset, int length, long times, byte[] out, int at) {
        int end = at + (int) repeatedLength(length, times);
        if (length == 1) {
            // Most padding needs no loop.
            long word = (text[offset] & 0xFF) * Utf8.LOW_BITS;
            Bytes.setWord(out, at, word);
            Bytes.setWord(out, at + 8, word);
            for (at += 16; at < end; at += 8) {
                Bytes.setWord(out, at, word);
            }
        }
        while (at < end) {
            at = Bytes.copy(text, offset, length, out, at);
        }
        return end;
    }

    public static int reverse(byte[] text, int offset, int length, boolean bytes, byte[] out, int at) {
        long bits = 0;
        for (int done = 0; done < length; done += 8) {
            int count = Math.min(8, length - done);
            long word = Bytes.word(text, offset + length - done - count, count);
            Bytes.setWord(out, at + done, Long.reverseBytes(word) >>> (64 - 8 * count));
            bits |= word;
        }
        return bytes || (bits & Utf8.HIGH_BITS) == 0
                ? at + length
                : stride(text, offset, length, -1, Long.MIN_VALUE, -1, false, out, at);
    }

    /// The position of the byte at `index`, which counts from the end if it is negative, or else the nearer end.
    public static int position(int length, long index) {
        return (int) (index < 0 ? Math.max(length + index, 0L) : Math.min(index, (long) length));
    }

    /// Python's `text[start:stop:step]`.
    public static int stride(
            byte[] text, int offset, int length, long start, long stop, long step, boolean bytes, byte[] out, int at) {
        int count = bytes ? length : (int) Characters.count(text, offset, length);
        boolean forwards = step > 0;
        long first = bound(start, count, forwards);
        long distance = forwards ? bound(stop, count, true) - first : first - bound(stop, count, false);
        long gap = Math.abs(Math.max(Math.min(step, count + 1L), -count - 1L));
        int end = offset + length;
        int from = offset + (count == length ? (int) first : Characters.position(text, offset, length, first));
        for (; distance > 0 && count == length; distance -= gap) {
            out[at++] = text[from];
            from += (int) (forwards ? gap : -gap);
        }
        for (long i = 0; i < distance && from >= offset && from < end; i++) {
            int next = Utf8.next(text, from, end);
            if (i % gap == 0) {
                at = Bytes.copy(text, from, next - from, out, at);
            }
            from = forwards ? next : Utf8.previous(text, offset, from);
        }
        return at;
    }

    private static long bound(long index, int count, boolean forwards) {
        long least = forwards ? 0 : -1;
        return Math.max(least, Math.min(index < 0 ? index + count : index, count + least));
    }

    /// How often a pattern occurs without overlapping. An empty one occurs around each character.
    public static long count(
            byte[] text, int offset, int length, byte[] pattern, int patternOffset, int patternLength, boolean bytes) {
        if (patternLength == 0) {
            return 1 + (bytes ? length : Characters.count(text, offset, length));
        }
        long count = 0;
        for (int i = 0; patternLength == 1 && i < length; i += 8) {
            count += Long.bitCount(Strings.marks(text, offset + i, length - i, pattern[patternOffset]));
        }
        for (int at = 0; patternLength > 1 && at >= 0; count += at >= 0 ? 1 : 0) {
            at = Strings.after(text, offset, length, at, pattern, patternOffset, patternLength);
        }
        return count;
    }

    public static long replaceRoom(
            byte[] text, int offset, int length, byte[] pattern, int patternOffset, int patternLength, int newLength) {
        long growth = patternLength == 0 ? 0 : Math.max(0, newLength - patternLength);
        return length
                + growth
                        * (growth * length <= Texts.LOOSE_ROOM
                                ? length
                                : count(text, offset, length, pattern, patternOffset, patternLength, true));
    }

    /// Replaces the first `most` occurrences of a pattern, or all if that is negative. An empty one replaces nothing.
    public static int replace(
            byte[] text,
            int offset,
            int length,
            byte[] pattern,
            int patternOffset,
            int patternLength,
            byte[] fresh,
            int freshOffset,
            int freshLength,
            long most,
            byte[] out,
            int at) {
        for (long left = patternLength == 0 ? 0 : most; left != 0; left--) {
            int found = Strings.indexOf(text, offset, length, pattern, patternOffset, patternLength);
            if (found < 0) {
                break;
            }
            at = Bytes.copy(text, offset, found, out, at);
            at = Bytes.copy(fresh, freshOffset, freshLength, out, at);
            offset += found + patternLength;
            length -= found + patternLength;
        }
        return Bytes.copy(text, offset, length, out, at);
    }

    /// Whether a character means something in a regular expression, or may come to: one of `\.+*?()|[]{}^$#&-~`.
    public static boolean isSpecial(int unit) {
        return unit >= 0
                && unit < 0x80
                && ((unit < 0x40 ? 0x8000_6F58_0000_0000L : 0x7800_0000_7800_0000L) >>> unit & 1) != 0;
    }

    public static int escape(byte[] text, int offset, int length, byte[] out, int at) {
        for (int i = 0; i < length; i++) {
            if (isSpecial(text[offset + i])) {
                out[at++] = '\\';
            }
            out[at++] = text[offset + i];
        }
        return at;
    }
}
