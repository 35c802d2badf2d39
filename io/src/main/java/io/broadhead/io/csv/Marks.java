package io.broadhead.io.csv;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import java.util.Arrays;

/// Bitmaps of a block's separators, line breaks and quotes.
///
/// Marking needs no context and is done by vector loops. Resolving then works on 64 bytes at a time: it clears the
/// separators and breaks that are quoted, and leaves among the quotes only those that are no part of a value.
final class Marks {
    private final Dialect dialect;
    private final MemoryBudget memory;
    private final Simd simd = Simd.best();

    /// Two words for each 64 bytes: the separators, and the quotes. A line break is in both.
    private long[] pairs = {};

    /// A bit for each 64 bytes in which something other than a field's end follows a closing quote.
    private long[] intricacies = {};

    /// Whether any field is quoted.
    boolean quoted;

    /// Whether any has a quote to drop elsewhere than at its two ends.
    boolean intricate;

    /// The first byte that follows a closing quote and must not, or `Integer.MAX_VALUE`.
    int misplaced;

    Marks(Dialect dialect, MemoryBudget memory) {
        this.dialect = dialect;
        this.memory = memory;
    }

    void mark(byte[] text, int from, int to) {
        int words = 2 * (text.length / Long.SIZE);
        if (pairs.length < words) {
            memory.reserve((long) Long.BYTES * (words - pairs.length));
            pairs = Arrays.copyOf(pairs, words);
            intricacies = new long[words / 2 / Long.SIZE + 2];
        }
        simd.markLines(
                text, from / Long.SIZE, to / Long.SIZE, sought(dialect.separator()), sought(dialect.quote()), pairs);
    }

    /// A line feed is marked anyway, so seeking it adds nothing.
    private static byte sought(byte letter) {
        return letter == Dialect.NONE ? (byte) '\n' : letter;
    }

    /// The separators and line breaks among 64 bytes.
    long ends(int word) {
        return pairs[2 * word];
    }

    long breaks(int word) {
        return pairs[2 * word] & pairs[2 * word + 1];
    }

    private long quotes(int word) {
        return pairs[2 * word + 1] & ~pairs[2 * word];
    }

    /// Clears the marks from an index up to the end of the word that holds the byte before it.
    void endAt(int index) {
        int word = (index - 1) / Long.SIZE;
        pairs[2 * word] &= -1L >>> -index;
        pairs[2 * word + 1] &= -1L >>> -index;
    }

    /// A quote opens a field only at the field's start. Elsewhere outside quotes it is a letter, as in `5" pipe`.
    void resolve(byte[] text, int from, int to) {
        quoted = false;
        intricate = false;
        Arrays.fill(intricacies, 0);
        misplaced = Integer.MAX_VALUE;
        long doubling = dialect.doubleQuote() ? -1 : 0;
        // What the last byte of the word before was: within quotes (all bits), a closing quote, a field's end.
        long within = 0;
        long closed = 0;
        long ended = 0;
        for (int word = (from - 1) / Long.SIZE; word <= (to - 1) / Long.SIZE; word++) {
            long ends = ends(word);
            long marks = quotes(word);
            if ((marks | within | closed) != 0) {
                long starts = ends << 1 | ended;
                long inside;
                long afterClosing;
                while (true) {
                    inside = Bitmaps.prefixParity(marks) ^ within;
                    afterClosing = (marks & ~inside) << 1 | closed;
                    long stray = Long.lowestOneBit(marks & inside & ~(starts | (afterClosing & doubling)));
                    if (stray == 0) {
                        break;
                    }
                    if (dialect.trim() && startsAfterPadding(text, position(word, stray))) {
                        starts |= stray;
                    } else {
                        marks ^= stray;
                    }
                }
                if ((afterClosing & ~ends) != 0) {
                    intricate = true;
                    intricacies[word / Long.SIZE] |= 1L << word;
                    checkPadding(text, word, afterClosing & ~ends & ~marks & doubling, to);
                }
                quoted |= marks != 0;
                pairs[2 * word + 1] = (breaks(word) & ~inside) | (marks & ~afterClosing);
                pairs[2 * word] = ends & ~inside;
                within = inside >> 63;
                closed = (marks & ~inside) >>> 63;
            }
            ended = ends >>> 63;
        }
    }

    private static int position(int word, long bits) {
        return Long.SIZE * word + Long.numberOfTrailingZeros(bits);
    }

    private boolean startsAfterPadding(byte[] text, int quote) {
        int before = quote - 1;
        while (dialect.isPadding(text[before])) {
            before--;
        }
        return dialect.isBoundary(text[before]);
    }

    /// Only spaces may follow a closing quote. Other text shows that a quote within the value was not doubled.
    private void checkPadding(byte[] text, int word, long followers, int to) {
        for (long rest = followers; rest != 0; rest &= rest - 1) {
            int at = position(word, rest);
            while (at < to && dialect.isPadding(text[at])) {
                at++;
            }
            if (at < to && !dialect.isBoundary(text[at])) {
                misplaced = Math.min(misplaced, at);
            }
        }
    }

    /// The last line break before an index. There must be one.
    int breakBefore(int index) {
        int word = (index - 1) / Long.SIZE;
        long bits = breaks(word) & (-1L >>> -index);
        while (bits == 0) {
            bits = breaks(--word);
        }
        return Long.SIZE * word + Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }

    /// The first quote to drop from `from` on, or `to` if there is none before that.
    int nextQuote(int from, int to) {
        int word = from / Long.SIZE;
        long bits = quotes(word) & (-1L << from);
        while (bits == 0 && Long.SIZE * (word + 1) < to) {
            bits = quotes(++word);
        }
        return Math.min(position(word, bits), to);
    }

    /// False only if a value between these bounds has no quote to drop. It takes no loop, unlike a search for one.
    boolean mayHoldQuotes(int from, int to) {
        int first = from / Long.SIZE;
        int more = to / Long.SIZE - first;
        long bits = intricacies[first / Long.SIZE] >>> first | intricacies[first / Long.SIZE + 1] << 1 << ~first;
        return more >= Long.SIZE || (bits & ~(-2L << more)) != 0;
    }

    /// Moves the quotes to drop from `from` up to `to` to the end of those bytes, and gives where the others end. Their
    /// marks move too, so doing it again changes nothing.
    int dropQuotes(byte[] text, int from, int to) {
        int kept = nextQuote(from, to);
        for (int quote = kept, next; quote < to; quote = next) {
            pairs[2 * (quote / Long.SIZE) + 1] &= ~(1L << quote);
            next = nextQuote(quote + 1, to);
            System.arraycopy(text, quote + 1, text, kept, next - quote - 1);
            kept += next - quote - 1;
        }
        for (int at = kept; at < to; at++) {
            text[at] = dialect.quote();
            pairs[2 * (at / Long.SIZE) + 1] |= 1L << at;
        }
        return kept;
    }
}
