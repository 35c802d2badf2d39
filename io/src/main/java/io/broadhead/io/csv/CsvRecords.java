package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.text.Excerpts;
import io.broadhead.io.text.Plurals;
import io.broadhead.io.text.Records;
import org.jspecify.annotations.Nullable;

/// Where the fields of a block's rows lie.
final class CsvRecords implements Records {
    /// What the rows must look like.
    ///
    /// @param width the fields in a row, or 0 to take every line as it is
    /// @param ragged whether a row may have more or fewer
    /// @param skipsEmpty whether a row whose fields are all empty is dropped
    record Shape(int width, boolean ragged, boolean skipsEmpty) {
        static final Shape ANY = new Shape(0, true, false);
    }

    /// What is wrong with the record after the last row.
    record Damage(int index, String cause) {}

    private final Dialect dialect;
    private final Shape shape;
    private final MemoryBudget memory;
    private final Marks marks;
    private final FieldEnds fieldEnds;

    private byte[] text = {};
    private int from;
    private int to;

    /// The positions of `fieldEnds`.
    private int[] ends = {};

    /// For each row, the index in `ends` of the line break before it, and of its own.
    private int[] firsts = {};

    private int[] lasts = {};

    /// How far apart the rows are in `ends`, if all are alike, and else 0.
    private int stride;

    private int blanks;
    private @Nullable Damage damage;
    private @Nullable Boolean utf8;

    CsvRecords(Dialect dialect, Shape shape, MemoryBudget memory) {
        this.dialect = dialect;
        this.shape = shape;
        this.memory = memory;
        this.marks = new Marks(dialect, memory);
        this.fieldEnds = new FieldEnds(memory);
    }

    @Override
    public void mark(byte[] bytes, int start, int end) {
        marks.mark(bytes, start, end);
    }

    /// A carriage return that comes last may be half of a line break, and so ends nothing yet.
    @Override
    public int cut(byte[] bytes, int start, int end, boolean last) {
        marks.resolve(bytes, start, end);
        return marks.breakBefore(bytes[end - 1] == '\r' ? end - 1 : end) + 1;
    }

    @Override
    public int index(byte[] bytes, int start, int end, boolean unfinished) {
        text = bytes;
        from = start;
        to = end;
        blanks = 0;
        utf8 = null;
        damage = unfinished
                ? new Damage(end, "a quote is opened and never closed; if quotes are plain text here, use withoutQuote")
                : null;
        if (start == end) {
            return 0;
        }
        marks.endAt(to);
        fieldEnds.list(marks, (from - 1) / Long.SIZE, Math.ceilDiv(to, Long.SIZE));
        ends = fieldEnds.positions();
        firsts = FieldEnds.grown(firsts, fieldEnds.breaks(), memory);
        lasts = FieldEnds.grown(lasts, fieldEnds.breaks(), memory);
        stride = evenStride();
        return stride > 0 ? fieldEnds.count() / stride : keepRows(listLines());
    }

    /// Takes every line for a whole row that ends as the first does, and gives their stride if that holds, or else 0.
    /// It does if each has its line break where it should, and those are all the breaks that there are.
    private int evenStride() {
        int width = shape.width;
        if (width < 2 || shape.skipsEmpty || marks.misplaced < to || fieldEnds.count() <= width) {
            return 0;
        }
        boolean crlf = text[ends[width]] == '\r';
        int step = crlf ? width + 1 : width;
        int rows = fieldEnds.count() / step;
        if (fieldEnds.count() != 1 + rows * step || fieldEnds.breaks() != 1 + (crlf ? 2 * rows : rows)) {
            return 0;
        }
        for (int row = 0, first = 0; row < rows; row++, first += step) {
            int end = ends[first + width];
            if (crlf ? text[end] != '\r' || text[end + 1] != '\n' : text[end] != '\n') {
                return 0;
            }
            firsts[row] = first;
            lasts[row] = first + width;
        }
        return step;
    }

    /// Puts the index in `ends` of each line break in `lasts`, and gives how many there are.
    private int listLines() {
        int fields = 0;
        int lines = 0;
        for (int word = (from - 1) / Long.SIZE; word <= (to - 1) / Long.SIZE; word++) {
            long all = marks.ends(word);
            for (long rest = marks.breaks(word); rest != 0; rest &= rest - 1) {
                lasts[lines++] = fields + Long.bitCount(all & ~rest & (rest - 1));
            }
            fields += Long.bitCount(all);
        }
        return lines;
    }

    /// Picks the rows from the lines, up to the first that is damaged.
    private int keepRows(int lines) {
        int usual = shape.width > 1 && !shape.skipsEmpty ? shape.width : -1;
        int rows = 0;
        for (int line = 1, last = 0; line < lines; line++) {
            int first = last;
            last = lasts[line];
            if (ends[last] > marks.misplaced) {
                damage = new Damage(
                        marks.misplaced,
                        "text follows a closing quote, in " + excerpt(first, last)
                                + "; a quote within quotes must be doubled, and if quotes are plain text here, use withoutQuote");
                break;
            }
            if (last - first != usual) {
                if (isSkipped(first, last)) {
                    continue;
                }
                if (last - first != shape.width && !shape.ragged) {
                    damage = wrongWidth(first, last);
                    break;
                }
            }
            firsts[rows] = first;
            lasts[rows++] = last;
        }
        return rows;
    }

    /// Where a row is one field, a blank line is a null.
    private boolean isSkipped(int first, int last) {
        int start = ends[first] + 1;
        if (text[start - 1] == '\r' && text[start] == '\n') {
            return true;
        }
        if (!shape.skipsEmpty && (shape.width <= 1 || last - first > 1)) {
            return false;
        }
        for (int at = start; at < ends[last]; at++) {
            if (!dialect.isPadding(text[at]) && text[at] != dialect.separator()) {
                return false;
            }
        }
        blanks++;
        return true;
    }

    private Damage wrongWidth(int first, int last) {
        return new Damage(
                ends[first] + 1,
                "the row has " + Plurals.of(last - first, "field") + " and the table has " + shape.width + ", in "
                        + excerpt(first, last) + "; see withSeparator, withSkipRows and withRaggedRows");
    }

    private String excerpt(int first, int last) {
        return Excerpts.of(text, Vec.span(ends[first] + 1, ends[last] - ends[first] - 1));
    }

    byte[] text() {
        return text;
    }

    /// How many blank lines were skipped.
    int blanks() {
        return blanks;
    }

    @Nullable
    Damage damage() {
        return damage;
    }

    /// Whether the whole block is UTF-8, which spares a look at each value.
    boolean isUtf8() {
        utf8 = utf8 == null ? Utf8Check.isValid(text, from, to - from) : utf8;
        return utf8;
    }

    int width(int row) {
        return lasts[row] - firsts[row];
    }

    /// Whether a row is separators and nothing else.
    boolean isEmpty(int row) {
        return width(row) > 1 && ends[lasts[row]] - ends[firsts[row]] == width(row);
    }

    /// Where the line after a row starts.
    int next(int row) {
        int end = ends[lasts[row]];
        return text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
    }

    /// The spans of a column's whole fields, at `first` plus each of `rows` or else of 0 up to `count`.
    void fields(int column, int first, int @Nullable [] rows, int count, long[] spans) {
        int[] bounds = ends;
        int[] starts = firsts;
        if (stride > 0 && rows == null) {
            for (int i = 0, step = stride, field = first * step + column; i < count; i++, field += step) {
                spans[i] = between(bounds, field);
            }
        } else if (shape.ragged) {
            for (int i = 0; i < count; i++) {
                int row = first + (rows == null ? i : rows[i]);
                int field = starts[row] + column;
                spans[i] = field < lasts[row] ? between(bounds, field) : Vec.span(bounds[lasts[row]] + 1, 0);
            }
        } else if (rows == null) {
            for (int i = 0; i < count; i++) {
                spans[i] = between(bounds, starts[first + i] + column);
            }
        } else {
            for (int i = 0; i < count; i++) {
                spans[i] = between(bounds, starts[first + rows[i]] + column);
            }
        }
    }

    /// Narrows the spans of fields to their values, which lie within any quotes.
    void strip(long[] spans, int first, int count) {
        for (int i = first; dialect.trim() && i < count; i++) {
            spans[i] = trimmed(spans[i]);
        }
        for (int i = first; marks.quoted && i < count; i++) {
            spans[i] = unquoted(spans[i]);
        }
    }

    private static long between(int[] bounds, int field) {
        int start = bounds[field] + 1;
        return Vec.span(start, bounds[field + 1] - start);
    }

    long trimmed(long span) {
        int start = Vec.offset(span);
        int end = start + Vec.length(span);
        while (start < end && dialect.isPadding(text[start])) {
            start++;
        }
        while (start < end && dialect.isPadding(text[end - 1])) {
            end--;
        }
        return Vec.span(start, end - start);
    }

    private long unquoted(long span) {
        int start = Vec.offset(span);
        if (text[start] != dialect.quote() || Vec.length(span) == 0) {
            return span;
        }
        if (!marks.intricate || (dialect.doubleQuote() && text[start + Vec.length(span) - 1] == dialect.quote())) {
            return Vec.span(start + 1, Vec.length(span) - 2);
        }
        int end = start + Vec.length(dialect.doubleQuote() ? trimmed(span) : span);
        return Vec.span(start + 1, (marks.nextQuote(end - 1, end) < end ? end - 1 : end) - start - 1);
    }

    boolean wasQuoted(long span) {
        return marks.quoted && text[Vec.offset(span) - 1] == dialect.quote();
    }

    /// Closes up values over the quotes that are no part of them, where they lie.
    void unescape(long[] spans, int count) {
        for (int i = 0; marks.intricate && i < count; i++) {
            int start = Vec.offset(spans[i]);
            int end = start + Vec.length(spans[i]);
            if (marks.mayHoldQuotes(start, end) && start < end && wasQuoted(spans[i])) {
                spans[i] = Vec.span(start, marks.dropQuotes(text, start, end) - start);
            }
        }
    }
}
