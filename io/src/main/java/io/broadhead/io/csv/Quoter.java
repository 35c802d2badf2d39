package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.text.Excerpts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Puts quotes around the values of one column that would not read back without them.
final class Quoter {
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long TOP_BITS = EACH_BYTE << 7;

    /// What a spreadsheet takes for the start of a formula, with the full-width forms that some convert.
    private static final Pattern FORMULA = Pattern.compile(" *+[-=+@\\t\\r\\n\\uFF0B\\uFF0D\\uFF1D\\uFF20]");

    private final String column;
    private final Dialect dialect;
    private final boolean wary;
    private final boolean neutralizes;
    private final long separators;
    private final long quotes;
    private final TextBatch quoted = new TextBatch();

    /// @param wary whether to quote as well what could lead a reader to detect another layout
    /// @param neutralizes whether a value that starts like a formula gets an apostrophe
    Quoter(String column, Dialect dialect, boolean wary, boolean neutralizes) {
        this.column = column;
        this.dialect = dialect;
        this.wary = (wary || neutralizes) && dialect.quote() != Dialect.NONE;
        this.neutralizes = neutralizes;
        this.separators = EACH_BYTE * dialect.separator();
        this.quotes = dialect.quote() == Dialect.NONE ? separators : EACH_BYTE * dialect.quote();
    }

    /// The values as they are written, which are `plain` itself if none changes.
    ///
    /// @param valid 0 for each null, or null if there is none
    TextBatch apply(TextBatch plain, byte @Nullable [] valid, int count) {
        int first = 0;
        while (first < count && !changes(plain, valid, first)) {
            first++;
        }
        if (first == count) {
            return plain;
        }
        long room = 0;
        for (int row = 0; row < count; row++) {
            room += 2L * Vec.length(plain.spans()[row]) + "\"'\"".length();
        }
        byte[] out = quoted.reserve(count, room).bytes();
        for (int row = 0, at = 0; row < count; row++) {
            int offset = Vec.offset(plain.spans()[row]);
            int length = Vec.length(plain.spans()[row]);
            int end = row >= first && changes(plain, valid, row)
                    ? write(plain.bytes(), offset, length, out, at)
                    : Texts.copy(plain.bytes(), offset, length, out, at);
            quoted.spans()[row] = Vec.span(at, end - at);
            at = end;
        }
        return quoted;
    }

    long heapBytes() {
        return quoted.heapBytes();
    }

    private boolean changes(TextBatch plain, byte @Nullable [] valid, int row) {
        int offset = Vec.offset(plain.spans()[row]);
        int length = Vec.length(plain.spans()[row]);
        if (length == 0) {
            return valid == null || valid[row] != 0;
        }
        return hasSpecial(plain.bytes(), offset, length)
                || plain.bytes()[offset] == ' '
                || (wary && misleads(plain.bytes(), offset, length))
                || isFormula(plain.bytes(), offset, length);
    }

    private boolean hasSpecial(byte[] text, int offset, int length) {
        int end = offset + length;
        int at = offset;
        for (; at < end - Long.BYTES; at += Long.BYTES) {
            long word = LittleEndian.getLong(text, at);
            // One subtraction finds both line breaks, and with them some control bytes that need no quotes.
            long low =
                    ((word ^ separators) - EACH_BYTE) | ((word ^ quotes) - EACH_BYTE) | (word - ('\r' + 1) * EACH_BYTE);
            if ((low & ~word & TOP_BITS) != 0 && hasSpecial(word)) {
                return true;
            }
        }
        return hasSpecial(ByteRanges.word(text, at, end - at));
    }

    private boolean hasSpecial(long word) {
        long found = zeros(word ^ separators)
                | zeros(word ^ quotes)
                | zeros(word ^ '\n' * EACH_BYTE)
                | zeros(word ^ '\r' * EACH_BYTE);
        return (found & TOP_BITS) != 0;
    }

    /// Some byte's top bit is set if any byte is zero.
    private static long zeros(long word) {
        return (word - EACH_BYTE) & ~word;
    }

    private static boolean misleads(byte[] text, int offset, int length) {
        String value = new String(text, offset, length, UTF_8);
        return value.chars().anyMatch(letter -> Dialect.SEPARATORS.indexOf(letter) >= 0 || letter == '\uFEFF')
                || !value.equals(value.strip());
    }

    private boolean isFormula(byte[] text, int offset, int length) {
        return neutralizes
                && FORMULA.matcher(new String(text, offset, length, UTF_8)).lookingAt();
    }

    private int write(byte[] text, int offset, int length, byte[] out, int at) {
        boolean quoting = dialect.quote() != Dialect.NONE;
        if (!quoting && (length == 0 || hasSpecial(text, offset, length))) {
            throw unwritable(text, offset, length, "needs quotes, which are turned off");
        }
        int end = at;
        if (quoting) {
            out[end++] = dialect.quote();
        }
        if (isFormula(text, offset, length)) {
            end = put((byte) '\'', out, end);
        }
        int last = offset + length;
        int from = offset;
        for (int quote = nextQuote(text, from, last); quote < last; quote = nextQuote(text, from, last)) {
            if (!dialect.doubleQuote()) {
                throw unwritable(text, offset, length, "holds a quote, and quotes are not to be doubled");
            }
            end = put(text[quote], out, Texts.copy(text, from, quote - from, out, end));
            from = quote + 1;
        }
        end = Texts.copy(text, from, last - from, out, end);
        if (quoting) {
            out[end++] = dialect.quote();
        }
        return end;
    }

    /// The first quote from `from` on, or `to` if there is none before that.
    private int nextQuote(byte[] text, int from, int to) {
        int at = from;
        for (; at < to - 2 * Long.BYTES; at += 2 * Long.BYTES) {
            long found = zeros(LittleEndian.getLong(text, at) ^ quotes)
                    | zeros(LittleEndian.getLong(text, at + Long.BYTES) ^ quotes);
            if ((found & TOP_BITS) != 0) {
                break;
            }
        }
        int first = lettersBeforeQuote(ByteRanges.word(text, at, to - at));
        int second = lettersBeforeQuote(ByteRanges.word(text, at + Long.BYTES, to - at - Long.BYTES));
        return Math.min(to, at + first + (first / Long.BYTES) * second);
    }

    private int lettersBeforeQuote(long word) {
        return Long.numberOfTrailingZeros(zeros(word ^ quotes) & TOP_BITS) / Byte.SIZE;
    }

    private int put(byte letter, byte[] out, int at) {
        out[at] = letter;
        out[at + 1] = letter;
        return at + (letter == dialect.quote() ? 2 : 1);
    }

    private ComputeException unwritable(byte[] text, int offset, int length, String why) {
        return new ComputeException("cannot write the column " + Quoting.quote(column) + " as CSV: "
                + Excerpts.of(text, Vec.span(offset, length)) + " " + why);
    }
}
