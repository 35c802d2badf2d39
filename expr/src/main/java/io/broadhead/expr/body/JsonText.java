package io.broadhead.expr.body;

/// Walks JSON as RFC 8259 defines it, by indices into UTF-8 that stops at `end`. Only [#root] takes text that may not
/// be JSON. A value is known by the index at which it starts, and an object's member by that of its key.
public final class JsonText {
    private static final int MOST_DEPTH = 128;

    /// What a closing bracket or brace is greater than its opening one by.
    private static final int CLOSING = 2;

    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736c6166L;
    private static final long NULL = 0x6c6c756eL;

    private JsonText() {}

    /// The one value that the text holds, or -1 if it is not JSON or nests more than 128 deep.
    public static int root(byte[] text, int start, int end) {
        int root = space(text, start, end);
        int after = skip(text, root, end);
        return after >= 0 && space(text, after, end) == end ? root : -1;
    }

    public static boolean isNull(byte[] text, int value) {
        return text[value] == 'n';
    }

    static boolean isContainer(byte[] text, int value) {
        return text[value] == '[' || text[value] == '{';
    }

    /// The first element of an array or member of an object, or -1.
    public static int first(byte[] text, int container, int end) {
        int item = space(text, container + 1, end);
        return text[item] == ']' || text[item] == '}' ? -1 : item;
    }

    /// The element or member that follows a value, or -1.
    public static int next(byte[] text, int value, int end) {
        int after = space(text, skip(text, value, end), end);
        return text[after] == ',' ? space(text, after + 1, end) : -1;
    }

    public static int size(byte[] text, int array, int end) {
        int size = 0;
        for (int element = first(text, array, end); element >= 0; element = next(text, element, end)) {
            size++;
        }
        return size;
    }

    /// The value of a member, or -1 if no member starts there.
    public static int valueOf(byte[] text, int member, int end) {
        int colon = has(text, member, end, '"') ? JsonQuotes.skip(text, member, end) : -1;
        colon = colon < 0 ? -1 : space(text, colon, end);
        return has(text, colon, end, ':') ? space(text, colon + 1, end) : -1;
    }

    /// The bytes that a value takes, which is no less than [#write] needs.
    public static int length(byte[] text, int value, int end) {
        return skip(text, value, end) - value;
    }

    /// Writes a string's characters, or any other value without its white space.
    public static int write(byte[] text, int value, int end, byte[] out, int at) {
        if (text[value] == '"') {
            return JsonQuotes.unquote(text, value, out, at);
        }
        int stop = skip(text, value, end);
        for (int from = value; from < stop; from = space(text, from, stop)) {
            for (int to = afterToken(text, from, end); from < to; from++) {
                out[at++] = text[from];
            }
        }
        return at;
    }

    /// Passes over a whole string, or else one byte.
    static int afterToken(byte[] text, int at, int end) {
        return text[at] == '"' ? JsonQuotes.skip(text, at, end) : at + 1;
    }

    static int space(byte[] text, int at, int end) {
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
    static int skip(byte[] text, int at, int end) {
        return at >= end ? -1 : isContainer(text, at) ? skipContainer(text, at, end) : skipLeaf(text, at, end);
    }

    /// The open containers are a stack of bits in two words, with 1 for an object.
    private static int skipContainer(byte[] text, int at, int end) {
        long inner = 0;
        long outer = 0;
        int depth = 0;
        while (at >= 0 && at < end) {
            int inside = isContainer(text, at) ? space(text, at + 1, end) : -1;
            if (inside >= 0 && !has(text, inside, end, text[at] + CLOSING)) {
                outer = outer << 1 | inner >>> 63;
                inner = inner << 1 | (text[at] == '{' ? 1 : 0);
                depth++;
                at = depth > MOST_DEPTH ? -1 : inside;
            } else {
                at = inside >= 0 ? inside + 1 : skipLeaf(text, at, end);
                for (; depth > 0 && at >= 0; depth--) {
                    at = space(text, at, end);
                    if (!has(text, at, end, (inner & 1) == 0 ? ']' : '}')) {
                        break;
                    }
                    at++;
                    inner = inner >>> 1 | outer << 63;
                    outer >>>= 1;
                }
                if (depth == 0) {
                    return at;
                }
                at = has(text, at, end, ',') ? space(text, at + 1, end) : -1;
            }
            at = (inner & 1) == 0 ? at : valueOf(text, at, end);
        }
        return -1;
    }

    private static int skipLeaf(byte[] text, int at, int end) {
        int first = text[at];
        if (first == '"') {
            return JsonQuotes.skip(text, at, end);
        }
        if (first < 'a') {
            return skipNumber(text, at, end);
        }
        int letters = first == 'f' ? 5 : 4;
        long word = letters <= end - at ? Bytes.word(text, at, letters) : 0;
        return word == TRUE || word == FALSE || word == NULL ? at + letters : -1;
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
        int at = Notation.afterDigits(text, start, end);
        return at == start ? -1 : at;
    }
}
