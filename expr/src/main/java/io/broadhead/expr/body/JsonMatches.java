package io.broadhead.expr.body;

/// Picks values out of JSON by a path. That is a table of little-endian words: the number of steps, the index of the
/// step that applies at any depth or else that number again, and a kind and an argument for each step.
///
/// The search keeps no stack. It backs out of a container by reading on to its end.
public final class JsonMatches {
    /// The last member whose name is the argument, a span of the table.
    public static final long NAME = 0;

    /// The element at the argument, which counts from the end if it is negative.
    public static final long INDEX = 1;

    /// Each member or element in turn.
    public static final long ANY = 2;

    /// The bytes of the first two words, and those of each step.
    public static final int ENTRY_BYTES = 16;

    private JsonMatches() {}

    /// The index of the first value at a path, or -1 if there is none or it is null.
    public static int find(byte[] path, byte[] text, int offset, int length) {
        int end = offset + length;
        int root = JsonText.root(text, offset, end);
        int found = root < 0 ? -1 : first(path, text, root, end);
        return found >= 0 && JsonText.isNull(text, found) ? -1 : found;
    }

    public static boolean isFound(int index) {
        return index >= 0;
    }

    public static int write(byte[] text, int offset, int length, int found, byte[] out, int at) {
        return JsonText.write(text, found, offset + length, out, at);
    }

    private static int first(byte[] path, byte[] text, int root, int end) {
        int steps = (int) Bytes.word(path, 0);
        int descent = (int) Bytes.word(path, 8);
        int scope = search(path, 0, descent, text, root, end, false);
        while (scope >= 0 && descent < steps) {
            int stop = JsonText.skip(text, scope, end);
            for (int at = scope; at < stop; at = JsonText.afterToken(text, at, end)) {
                int found = JsonText.isContainer(text, at) ? search(path, descent, steps, text, at, end, false) : -1;
                if (found >= 0) {
                    return found;
                }
            }
            scope = search(path, 0, descent, text, scope, end, true);
        }
        return scope;
    }

    /// The first value that the steps from `from` up to `to` reach from `start`, or -1. If it `resumes`, `start` is
    /// itself such a value, and the result is the next.
    private static int search(byte[] path, int from, int to, byte[] text, int start, int end, boolean resumes) {
        int firstChoice = from;
        while (firstChoice < to && kind(path, firstChoice) != ANY) {
            firstChoice++;
        }
        int value = start;
        int step = resumes ? to : from;
        for (boolean refused = resumes; refused || step < to; refused = false) {
            int child = refused ? -1 : child(path, step, text, value, end);
            if (child >= 0) {
                value = child;
                step++;
                continue;
            }
            int at = step > firstChoice ? after(text, value, end) : value;
            while (step > firstChoice && (text[at] != ',' || kind(path, step - 1) != ANY)) {
                while (text[at] == ',') {
                    at = after(text, valueAfter(text, at, end), end);
                }
                at = JsonText.space(text, at + 1, end);
                step--;
            }
            if (step <= firstChoice) {
                return -1;
            }
            value = valueAfter(text, at, end);
        }
        return value;
    }

    /// The comma or the closing bracket that follows a value.
    private static int after(byte[] text, int value, int end) {
        return JsonText.space(text, JsonText.skip(text, value, end), end);
    }

    /// The value of the member or the element that follows a comma.
    private static int valueAfter(byte[] text, int comma, int end) {
        int item = JsonText.space(text, comma + 1, end);
        return Math.max(item, JsonText.valueOf(text, item, end));
    }

    private static long kind(byte[] path, int step) {
        return Bytes.word(path, ENTRY_BYTES * (step + 1));
    }

    /// The first value that one step reaches, or -1.
    private static int child(byte[] path, int step, byte[] text, int value, int end) {
        long kind = kind(path, step);
        long argument = Bytes.word(path, ENTRY_BYTES * (step + 1) + 8);
        int item = JsonText.isContainer(text, value) ? JsonText.first(text, value, end) : -1;
        if (item < 0) {
            return -1;
        }
        if (text[value] == '[') {
            return kind == ANY ? item : kind == INDEX ? element(text, value, end, (int) argument) : -1;
        }
        if (kind != NAME) {
            return kind == ANY ? JsonText.valueOf(text, item, end) : -1;
        }
        int found = -1;
        while (item >= 0) {
            int held = JsonText.valueOf(text, item, end);
            found = JsonQuotes.spells(text, item, path, Texts.offset(argument), Texts.length(argument)) ? held : found;
            item = JsonText.next(text, held, end);
        }
        return found;
    }

    private static int element(byte[] text, int array, int end, int index) {
        int item = JsonText.first(text, array, end);
        int left = index < 0 ? index + JsonText.size(text, array, end) : index;
        for (; left > 0 && item >= 0; left--) {
            item = JsonText.next(text, item, end);
        }
        return left == 0 ? item : -1;
    }
}
