package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.body.Binaries;
import io.broadhead.expr.body.JsonQuotes;
import io.broadhead.expr.body.Utf8;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.text.Digits;
import io.broadhead.io.text.Excerpts;
import java.util.Arrays;
import java.util.List;

/// Finds the ends of the scalars in one block's text, and raises a [Flaw] at any that is not JSON.
///
/// No method needs to know where the text ends, since it ends with a line feed and has a margin after that.
final class Tokens {
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int USUAL_ESCAPES = 16;
    private static final int LONGEST_SHOWN = 20;

    /// What others write for the floats that JSON lacks. A word comes before those that it starts with.
    private static final List<String> NAMED_FLOATS = List.of("NaN", "Infinity", "Inf");

    private final byte[] text;
    private final int limit;

    /// Where the escapes of the last string lie.
    private int[] escapes = new int[USUAL_ESCAPES];
    private int escapeCount;

    /// @param limit where the whole text ends, or -1 if it goes on past this block
    Tokens(byte[] text, int limit) {
        this.text = text;
        this.limit = limit;
    }

    int pastSpace(int from) {
        int at = from;
        while (isSpace(text[at])) {
            at++;
        }
        return at;
    }

    static boolean isSpace(byte unit) {
        return unit <= ' ' && (unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t');
    }

    int pastString(int quote) {
        return pastRest(pastPlain(text, quote + 1));
    }

    /// Passes the ASCII that stands for itself in a string.
    static int pastPlain(byte[] text, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = LittleEndian.getLong(text, at);
            long stops = JsonQuotes.needEscapes(word) | (word & HIGH_BITS);
            if (stops != 0) {
                return at + (Long.numberOfTrailingZeros(stops) >>> 3);
            }
        }
    }

    /// Passes what is left of a string after its [plain][#pastPlain] start.
    int pastRest(int from) {
        escapeCount = 0;
        int at = from;
        for (; text[at] != '"'; at = pastPlain(text, at)) {
            if (text[at] == '\\') {
                escapes = escapeCount < escapes.length ? escapes : Arrays.copyOf(escapes, 2 * escapeCount);
                escapes[escapeCount++] = at;
                at = pastEscape(at);
            } else if (text[at] < 0) {
                at = pastLetters(at);
            } else {
                throw new Flaw(
                        at,
                        text[at] == '\n' || text[at] == '\r'
                                ? "a string is not closed on its line"
                                : "a string holds the control character " + text[at] + ", which must be escaped");
            }
        }
        return at + 1;
    }

    private int pastEscape(int at) {
        int point = JsonQuotes.escaped(text, at);
        if (point < 0) {
            throw new Flaw(at, "a backslash starts no valid escape");
        }
        if (JsonQuotes.isHalf(point)) {
            throw new Flaw(at, "a string holds half of a surrogate pair");
        }
        return JsonQuotes.pastEscape(text, at, point);
    }

    private int pastLetters(int start) {
        int end = start;
        while (text[end] < 0) {
            end++;
        }
        if (!Binaries.isText(text, start, end - start)) {
            throw new Flaw(
                    start, "a string has bytes that are not text in the encoding; name the right one with withCharset");
        }
        return end;
    }

    /// Replaces the escapes of the string that was just passed by their characters, in place, and gives its new end.
    int unescape(int end) {
        return escapeCount > 0 ? closeUp(end) : end;
    }

    private int closeUp(int end) {
        int written = escapes[0];
        for (int i = 0; i < escapeCount; i++) {
            int point = JsonQuotes.escaped(text, escapes[i]);
            int run = JsonQuotes.pastEscape(text, escapes[i], point);
            int length = (i + 1 < escapeCount ? escapes[i + 1] : end) - run;
            written = Utf8.encode(point, text, written);
            System.arraycopy(text, run, text, written, length);
            written += length;
        }
        return written;
    }

    int pastNumber(int first) {
        int start = text[first] == '-' ? first + 1 : first;
        int end = Digits.end(text, start);
        if (end == start) {
            return pastNamedFloat(first, start);
        }
        if (text[start] == '0' && end > start + 1) {
            throw unexpected(first, "a number without leading zeros");
        }
        if (text[end] == '.') {
            end = pastDigits(end + 1);
        }
        return (text[end] | ' ') == 'e'
                ? pastDigits(text[end + 1] == '-' || text[end + 1] == '+' ? end + 2 : end + 1)
                : end;
    }

    private int pastDigits(int start) {
        int end = Digits.end(text, start);
        if (end == start) {
            throw unexpected(start, "a digit");
        }
        return end;
    }

    private int pastNamedFloat(int first, int start) {
        for (String name : NAMED_FLOATS) {
            if (spells(start, name)) {
                return start + name.length();
            }
        }
        throw unexpected(first, "a value");
    }

    int pastWord(int at, String word) {
        if (!spells(at, word)) {
            throw unexpected(at, "a value");
        }
        return at + word.length();
    }

    private boolean spells(int at, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (text[at + i] != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /// Passes one punctuation mark, and the space before it.
    int pastMark(int from, char mark, String wanted) {
        int at = pastSpace(from);
        if (text[at] != mark) {
            throw unexpected(at, wanted);
        }
        return at + 1;
    }

    Flaw unexpected(int at, String wanted) {
        if (at == limit) {
            return new Flaw(at - 1, "expected " + wanted + ", and the text ends");
        }
        int end = at + 1;
        while (isInWord(text[at]) && isInWord(text[end]) && end - at < LONGEST_SHOWN) {
            end++;
        }
        return new Flaw(
                at, "expected " + wanted + ", and found " + Excerpts.of(text, Vec.span(at, end - at)) + hint(at));
    }

    /// Names the habits of other languages.
    private String hint(int at) {
        int before = at - 1;
        while (before > 0 && isSpace(text[before])) {
            before--;
        }
        if (text[before] == ',' && (text[at] == '}' || text[at] == ']')) {
            return "; JSON allows no trailing comma";
        }
        return text[at] == '/' || text[at] == '#' ? "; JSON has no comments" : "";
    }

    private static boolean isInWord(byte unit) {
        return unit < 0 || unit == '-' || Character.isLetterOrDigit(unit);
    }
}
