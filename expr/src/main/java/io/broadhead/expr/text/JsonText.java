package io.broadhead.expr.text;

import io.broadhead.expr.body.Codes;
import io.broadhead.expr.body.Utf8;
import java.util.Arrays;

/// Walks JSON as RFC 8259 defines it, by indices into UTF-8 that stops at `end`. Only [#root] takes text that may not
/// be JSON. A value is known by the index at which it starts, and an object's member by that of its key.
public final class JsonText {
    private static final int MOST_DEPTH = 128;
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int UNICODE_ESCAPE = "\\u0000".length();

    private JsonText() {}

    /// The one value that the text holds, or -1 if it is not JSON or nests more than 128 deep.
    public static int root(byte[] text, int start, int end) {
        int root = space(text, start, end);
        int after = skip(text, root, end, MOST_DEPTH);
        return after >= 0 && space(text, after, end) == end ? root : -1;
    }

    public static boolean isNull(byte[] text, int value) {
        return text[value] == 'n';
    }

    /// The first element of an array or member of an object, or -1.
    public static int first(byte[] text, int container, int end) {
        int item = space(text, container + 1, end);
        return text[item] == ']' || text[item] == '}' ? -1 : item;
    }

    /// The element or member that follows a value, or -1.
    public static int next(byte[] text, int value, int end) {
        int after = space(text, skip(text, value, end, MOST_DEPTH), end);
        return text[after] == ',' ? space(text, after + 1, end) : -1;
    }

    public static int size(byte[] text, int array, int end) {
        int size = 0;
        for (int element = first(text, array, end); element >= 0; element = next(text, element, end)) {
            size++;
        }
        return size;
    }

    public static int valueOf(byte[] text, int member, int end) {
        return space(text, space(text, skipString(text, member, end), end) + 1, end);
    }

    public static boolean isNamed(byte[] text, int member, int end, byte[] name) {
        int same = 0;
        for (int at = member + 1; text[at] != '\\'; at++, same++) {
            if (text[at] == '"' || same == name.length || text[at] != name[same]) {
                return text[at] == '"' && same == name.length;
            }
        }
        byte[] key = new byte[length(text, member, end)];
        return Arrays.equals(key, 0, write(text, member, end, key, 0), name, 0, name.length);
    }

    /// The bytes that a value takes, which is no less than [#write] needs.
    public static int length(byte[] text, int value, int end) {
        return skip(text, value, end, MOST_DEPTH) - value;
    }

    /// Writes a string's characters, or any other value without its white space.
    public static int write(byte[] text, int value, int end, byte[] out, int at) {
        if (text[value] == '"') {
            return unquote(text, value + 1, out, at);
        }
        int stop = value + length(text, value, end);
        for (int from = value; from < stop; ) {
            int to = text[from] == '"' ? skipString(text, from, end) : from + 1;
            while (from < to) {
                out[at++] = text[from++];
            }
            from = space(text, to, stop);
        }
        return at;
    }

    private static int unquote(byte[] text, int from, byte[] out, int at) {
        while (text[from] != '"') {
            if (text[from] == '\\') {
                int point = escaped(text, from);
                from = pastEscape(text, from, point);
                at = Utf8.encode(isHalf(point) ? '\uFFFD' : point, out, at);
            } else {
                out[at++] = text[from++];
            }
        }
        return at;
    }

    /// The character that the escape at an index stands for, or a negative number if it is no escape. A surrogate
    /// takes in the escape after it if that completes the pair.
    public static int escaped(byte[] text, int escape) {
        if (text[escape + 1] != 'u') {
            int named = ESCAPES.indexOf(text[escape + 1]);
            return named < 0 ? named : ESCAPED.charAt(named);
        }
        int unit = unit(text, escape);
        int next = escape + UNICODE_ESCAPE;
        int low = isHalf(unit) && text[next] == '\\' && text[next + 1] == 'u' ? unit(text, next) : -1;
        return low >= 0 && Character.isSurrogatePair((char) unit, (char) low)
                ? Character.toCodePoint((char) unit, (char) low)
                : unit;
    }

    /// Whether what [#escaped] gave is half of a surrogate pair.
    public static boolean isHalf(int point) {
        return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
    }

    /// The index after the escape that [#escaped] read as `point`.
    public static int pastEscape(byte[] text, int escape, int point) {
        return escape + (text[escape + 1] == 'u' ? UNICODE_ESCAPE * Character.charCount(point) : 2);
    }

    /// The number in a Unicode escape, or a negative one if it is not four hex digits.
    private static int unit(byte[] text, int escape) {
        int unit = 0;
        for (int at = escape + 2; at < escape + UNICODE_ESCAPE; at++) {
            unit = unit << 4 | Codes.hexDigit(text[at]);
        }
        return unit;
    }

    private static int space(byte[] text, int at, int end) {
        while (at < end
                && text[at] <= ' '
                && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r')) {
            at++;
        }
        return at;
    }

    private static boolean has(byte[] text, int at, int end, int unit) {
        return at >= 0 && at < end && text[at] == unit;
    }

    /// The index after the value at `at`, or -1 if there is none.
    private static int skip(byte[] text, int at, int end, int depth) {
        return at >= end
                ? -1
                : switch (text[at]) {
                    case '"' -> skipString(text, at, end);
                    case '[' -> skipItems(text, at, end, ']', depth);
                    case '{' -> skipItems(text, at, end, '}', depth);
                    case 't' -> skipWord(text, at, end, "true");
                    case 'f' -> skipWord(text, at, end, "false");
                    case 'n' -> skipWord(text, at, end, "null");
                    default -> skipNumber(text, at, end);
                };
    }

    private static int skipItems(byte[] text, int open, int end, char close, int depth) {
        int at = space(text, open + 1, end);
        if (has(text, at, end, close)) {
            return at + 1;
        }
        while (depth > 0) {
            if (close == '}') {
                at = has(text, at, end, '"') ? skipString(text, at, end) : -1;
                at = at < 0 ? -1 : space(text, at, end);
                at = has(text, at, end, ':') ? space(text, at + 1, end) : end;
            }
            at = skip(text, at, end, depth - 1);
            at = at < 0 ? -1 : space(text, at, end);
            if (!has(text, at, end, ',')) {
                return has(text, at, end, close) ? at + 1 : -1;
            }
            at = space(text, at + 1, end);
        }
        return -1;
    }

    private static int skipString(byte[] text, int quote, int end) {
        for (int at = quote + 1; at < end && (text[at] & 0xFF) >= ' '; at++) {
            if (text[at] == '"') {
                return at + 1;
            }
            if (text[at] == '\\') {
                boolean valid = has(text, at + 1, end, 'u')
                        ? at + UNICODE_ESCAPE <= end && unit(text, at) >= 0
                        : at + 1 < end && ESCAPES.indexOf(text[at + 1]) >= 0;
                at = valid ? at + 1 : end - 1;
            }
        }
        return -1;
    }

    private static int skipWord(byte[] text, int at, int end, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!has(text, at + i, end, word.charAt(i))) {
                return -1;
            }
        }
        return at + word.length();
    }

    private static int skipNumber(byte[] text, int at, int end) {
        at += has(text, at, end, '-') ? 1 : 0;
        at = has(text, at, end, '0') ? at + 1 : skipDigits(text, at, end);
        at = has(text, at, end, '.') ? skipDigits(text, at + 1, end) : at;
        if (has(text, at, end, 'e') || has(text, at, end, 'E')) {
            return skipDigits(text, at + (has(text, at + 1, end, '+') || has(text, at + 1, end, '-') ? 2 : 1), end);
        }
        return at;
    }

    private static int skipDigits(byte[] text, int start, int end) {
        int at = start;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at == start ? -1 : at;
    }

    /// Has the top bit set of a little-endian word's first quote, backslash or control character, and none before it.
    public static long needEscapes(long word) {
        // Flipping one bit puts the quote just above the control characters, and moves the space out of their way.
        long low = (word ^ 0x0202020202020202L) - 0x2121212121212121L;
        long backslash = (word ^ 0x5C5C5C5C5C5C5C5CL) - 0x0101010101010101L;
        return (low | backslash) & ~word & 0x8080808080808080L;
    }

    /// Writes the escape of such a byte, which takes at most 6.
    public static int escape(byte unit, byte[] out, int at) {
        int named = ESCAPED.indexOf(unit);
        out[at++] = '\\';
        out[at++] = (byte) (named < 0 ? 'u' : ESCAPES.charAt(named));
        for (int shift = 12; named < 0 && shift >= 0; shift -= 4) {
            out[at++] = (byte) Character.forDigit(unit >> shift & 0xF, 16);
        }
        return at;
    }
}
