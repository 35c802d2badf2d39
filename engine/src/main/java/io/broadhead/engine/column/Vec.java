package io.broadhead.engine.column;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Texts;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Some rows of one column in Java arrays, which is what kernels work on. It is reused from batch to batch by one
/// thread, and does not know how many of its rows are live.
///
/// | Type | Where |
/// |---|---|
/// | bool (0 or 1), integers up to 32 bits, the bits of f32, date, enum, null | `ints` |
/// | 64-bit integers, the bits of f64, timestamp, time, duration | `longs` |
/// | decimal, interval | `longs`, and `highs` for an interval or past 18 digits |
/// | str, binary, decimal past 38 digits | spans of `bytes` in `longs`, or codes of a [Codebook] in `ints` |
/// | list, map | spans of its [Elements] in `longs` |
/// | struct, union | a vector for each field |
///
/// A null row holds zeros: the value 0, an empty span, the code 0, or fields that are null.
public final class Vec {
    private static final int MOST_TEXT = Integer.MAX_VALUE - 16;
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};
    private static final Vec[] NO_FIELDS = {};
    private static final byte[] NO_BYTES = {};
    private static final int[] FIRST_ROWS = IntStream.range(0, Batch.MAX_ROWS).toArray();

    private final DataType type;
    private final Layout layout;
    private final boolean unsigned;
    private int capacity;
    private int[] ints = NO_INTS;
    private long[] longs = NO_LONGS;
    private long[] highs = NO_LONGS;
    private byte[] validity = NO_BYTES;
    private boolean nullable;
    private byte[] bytes = NO_BYTES;
    private byte[] ownText = NO_BYTES;
    private int textEnd;
    private @Nullable Original original;
    private @Nullable Codebook codebook;
    private boolean spansCurrent = true;
    private final @Nullable Elements elements;
    private final Vec[] fields;

    public Vec(DataType type, int capacity) {
        this.type = type.decoded();
        this.layout = Layout.of(type);
        this.unsigned = this.type instanceof DataType.Int integer && !integer.signed();
        this.elements =
                layout == Layout.LIST ? new Elements(Layout.children(type).getFirst()) : null;
        this.fields = layout == Layout.STRUCT
                ? Layout.children(type).stream()
                        .map(field -> new Vec(field, capacity))
                        .toArray(Vec[]::new)
                : NO_FIELDS;
        ensureCapacity(Math.max(capacity, 1));
    }

    /// An array that starts with the numbers from 0 up to `count`, and must not be changed.
    public static int[] firstRows(int count) {
        return count <= FIRST_ROWS.length
                ? FIRST_ROWS
                : IntStream.range(0, count).toArray();
    }

    /// The type of the values, never a refined one.
    public DataType type() {
        return type;
    }

    public Layout layout() {
        return layout;
    }

    public int capacity() {
        return capacity;
    }

    /// Grows the arrays, keeping their contents.
    public void ensureCapacity(int rows) {
        if (rows > capacity) {
            capacity = rows;
            ints = layout.inInts() || layout == Layout.VIEW ? Arrays.copyOf(ints, rows) : ints;
            longs = layout.inInts() || layout == Layout.STRUCT ? longs : Arrays.copyOf(longs, rows);
            highs = layout == Layout.WIDE ? Arrays.copyOf(highs, rows) : highs;
            validity = validity.length > 0 ? Arrays.copyOf(validity, rows) : validity;
            for (Vec field : fields) {
                field.ensureCapacity(rows);
            }
        }
    }

    /// The heap that the arrays take.
    public long heapBytes() {
        long total = 4L * ints.length + 8L * longs.length + 8L * highs.length + validity.length + ownText.length;
        for (Vec field : fields) {
            total += field.heapBytes();
        }
        return elements == null ? total : total + elements.own().heapBytes();
    }

    public int[] ints() {
        return ints;
    }

    public long[] longs() {
        return longs;
    }

    public long[] highs() {
        return highs;
    }

    /// Where the spans of lists point.
    public Elements elements() {
        return requireNonNull(elements);
    }

    public int fieldCount() {
        return fields.length;
    }

    /// One field of structs.
    public Vec field(int index) {
        return fields[index];
    }

    /// One byte for each row, 1 if it is valid and 0 if it is null; or null if no row is null.
    public byte @Nullable [] validity() {
        return nullable ? validity : null;
    }

    /// Declares that rows may be null, and gives the array in which the caller marks every live row.
    public byte[] allowNulls() {
        if (validity.length < capacity) {
            validity = new byte[capacity];
        }
        nullable = true;
        return validity;
    }

    public void noNulls() {
        nullable = false;
    }

    public boolean isNull(int row) {
        return nullable && validity[row] == 0;
    }

    /// A row's low word, extended as its type says.
    public long word(int row) {
        if (!layout.inInts()) {
            return longs[row];
        }
        return unsigned ? Integer.toUnsignedLong(ints[row]) : ints[row];
    }

    /// Sets a row of a fixed-width type. `high` counts only past 18 digits.
    public void setWords(int row, long low, long high) {
        if (layout.inInts()) {
            ints[row] = (int) low;
        } else {
            longs[row] = low;
        }
        if (layout == Layout.WIDE) {
            highs[row] = high;
        }
    }

    public static long span(int offset, int length) {
        return (long) offset << 32 | length;
    }

    public static int offset(long span) {
        return (int) (span >>> 32);
    }

    public static int length(long span) {
        return (int) span;
    }

    /// The array into which spans point. It changes as text is appended.
    public byte[] bytes() {
        return bytes;
    }

    /// Starts a batch whose strings and elements, at every depth, are appended to this vector's own arrays.
    public void clearText() {
        borrowText(ownText);
        if (elements != null) {
            elements.clear();
        }
        for (Vec field : fields) {
            field.clearText();
        }
    }

    /// As [#clearText], and no row is null at any depth.
    public void clear() {
        clearText();
        noNulls();
        for (Vec field : fields) {
            field.clear();
        }
    }

    /// Starts a batch of plain strings that lie in someone else's array.
    public void borrowText(byte[] text) {
        bytes = text;
        textEnd = 0;
        original = null;
        codebook = null;
        spansCurrent = true;
    }

    /// Starts a batch of plain strings that lie in another vector's text.
    public void borrowText(Vec source) {
        borrowText(source.bytes);
        original = source.original;
    }

    @Nullable
    Original original() {
        return original;
    }

    void setOriginal(Original stored) {
        original = stored;
    }

    /// Claims room for more text after [#clearText], and gives its offset in [#bytes].
    public int claimText(long length) {
        int start = textEnd;
        if (length > ownText.length - start) {
            if (length > MOST_TEXT - start) {
                throw new LimitException("one batch, dictionary or set of keys may hold 2 GiB of text");
            }
            ownText = Arrays.copyOf(ownText, (int) Math.min(MOST_TEXT, Math.max(start + length, 2L * ownText.length)));
        }
        bytes = ownText;
        textEnd += (int) length;
        return start;
    }

    /// Copies a string in after [#clearText], as the value of a row.
    public void setText(int row, byte[] source, int offset, int length) {
        int start = claimText(length);
        System.arraycopy(source, offset, ownText, start, length);
        longs[row] = span(start, length);
    }

    /// Lengthens a row whose string is empty or the last to be appended, and gives the new bytes' offset.
    public int extendText(int row, int extra) {
        int at = claimText(extra);
        int had = length(longs[row]);
        longs[row] = span(at - had, had + extra);
        return at;
    }

    /// Adds a span of `source` to such a row.
    public void extendText(int row, byte[] source, long span) {
        int at = extendText(row, length(span));
        System.arraycopy(source, offset(span), ownText, at, length(span));
    }

    /// The dictionary whose codes are in `ints`, or null if the strings are plain.
    public @Nullable Codebook codebook() {
        return codebook;
    }

    /// Declares that `ints` holds, or is about to hold, codes of this dictionary of strings.
    public void encodeWith(Codebook dictionary) {
        codebook = dictionary;
        bytes = dictionary.values().bytes;
        original = null;
        spansCurrent = false;
    }

    /// Makes the spans of the first `count` rows valid, if the rows are codes. The codes stay.
    public Vec withSpans(int count) {
        if (!spansCurrent) {
            long[] entries = requireNonNull(codebook).values().longs;
            for (int i = 0; i < count; i++) {
                longs[i] = isNull(i) ? 0 : entries[ints[i]];
            }
            spansCurrent = true;
        }
        return this;
    }

    /// Makes row `i` what `source` has at `rows[i]`. Text and elements are borrowed from it.
    public Vec gather(Vec source, int[] rows, int count) {
        if (isFirstRows(rows)) {
            return gather(source, 0, count);
        }
        if (source.nullable) {
            byte[] marks = allowNulls();
            for (int i = 0; i < count; i++) {
                marks[i] = source.validity[rows[i]];
            }
        } else {
            noNulls();
        }
        share(source);
        if (layout != Layout.STRUCT) {
            gatherValues(source, rows, count);
        }
        for (int i = 0; i < fields.length; i++) {
            fields[i].gather(source.fields[i], rows, count);
        }
        return this;
    }

    /// As [#gather(Vec, int[], int)], and a row is null where its index is negative.
    public Vec gatherOrNull(Vec source, int[] rows, int count) {
        int[] present = new int[count];
        byte[] valid = new byte[count];
        for (int i = 0; i < count; i++) {
            present[i] = Math.max(rows[i], 0);
            valid[i] = (byte) (~rows[i] >>> 31);
        }
        gather(source, present, count);
        if (Bitmaps.hasZero(valid, count)) {
            addNulls(valid, count);
        }
        return this;
    }

    /// Makes the first rows what `source` has in these runs. Text and elements are borrowed from it.
    Vec gather(Vec source, Runs runs) {
        if (source.nullable) {
            runs.copy(source.validity, allowNulls());
        } else {
            noNulls();
        }
        share(source);
        for (int i = 0; i < fields.length; i++) {
            fields[i].gather(source.fields[i], runs);
        }
        if (layout.inInts() || codebook != null) {
            runs.copy(source.ints, ints);
        } else if (layout != Layout.STRUCT) {
            runs.copy(source.longs, longs);
        }
        if (layout == Layout.WIDE) {
            runs.copy(source.highs, highs);
        }
        return this;
    }

    /// Makes the first rows what `source` has from `first` on. Text and elements are borrowed from it.
    Vec gather(Vec source, int first, int count) {
        if (source.nullable) {
            System.arraycopy(source.validity, first, allowNulls(), 0, count);
        } else {
            noNulls();
        }
        share(source);
        for (int i = 0; i < fields.length; i++) {
            fields[i].gather(source.fields[i], first, count);
        }
        copyWords(source, first, 0, count);
        return this;
    }

    // Only that very array is known to count from 0 without being read.
    @SuppressWarnings("ReferenceEquality")
    private static boolean isFirstRows(int[] rows) {
        return rows == FIRST_ROWS;
    }

    private void copyWords(Vec source, int from, int to, int count) {
        if (layout.inInts() || source.codebook != null) {
            System.arraycopy(source.ints, from, ints, to, count);
        } else if (layout != Layout.STRUCT) {
            System.arraycopy(source.longs, from, longs, to, count);
        }
        if (layout == Layout.WIDE) {
            System.arraycopy(source.highs, from, highs, to, count);
        }
    }

    private void share(Vec source) {
        if (elements != null) {
            elements.borrow(source.elements());
        } else if (source.codebook != null) {
            encodeWith(source.codebook);
        } else {
            borrowText(source);
        }
    }

    /// Makes row `i` the dictionary's entry `codes[i]`, or zeros where this vector already marks it null. Strings
    /// stay encoded. `codes` may be this vector's own `ints`.
    public void lookUp(Codebook dictionary, int[] codes, int count) {
        if (layout == Layout.VIEW) {
            System.arraycopy(codes, 0, ints, 0, count);
            encodeWith(dictionary);
            return;
        }
        gatherValues(dictionary.values(), codes, count);
        for (int i = 0; nullable && i < count; i++) {
            if (validity[i] == 0) {
                setWords(i, 0, 0);
            }
        }
    }

    private void gatherValues(Vec source, int[] rows, int count) {
        if (layout.inInts() || source.codebook != null) {
            int[] from = source.ints;
            int[] to = ints;
            for (int i = 0; i < count; i++) {
                to[i] = from[rows[i]];
            }
        } else {
            gather(source.longs, rows, count, longs);
        }
        if (layout == Layout.WIDE) {
            gather(source.highs, rows, count, highs);
        }
    }

    private static void gather(long[] from, int[] rows, int count, long[] to) {
        for (int i = 0; i < count; i++) {
            to[i] = from[rows[i]];
        }
    }

    /// Copies `source`'s row `rows[i]` to row `at + i`, with its text and elements. The rows before `at` stay as they
    /// are.
    public void append(int at, Vec source, int[] rows, int count) {
        if (source.nullable) {
            markRows();
        }
        for (int i = 0; nullable && i < count; i++) {
            validity[at + i] = source.isNull(rows[i]) ? 0 : (byte) 1;
        }
        if (isFirstRows(rows) && layout != Layout.VIEW && !layout.isNested()) {
            copyWords(source, 0, at, count);
            return;
        }
        switch (layout) {
            case BIT, BYTE, SHORT, INT -> {
                for (int i = 0; i < count; i++) {
                    ints[at + i] = source.ints[rows[i]];
                }
            }
            case LONG, WIDE -> {
                for (int i = 0; i < count; i++) {
                    setWords(at + i, source.longs[rows[i]], layout == Layout.WIDE ? source.highs[rows[i]] : 0);
                }
            }
            case VIEW -> appendText(at, source, rows, count);
            case LIST -> {
                int next = elements().append(source, rows, count);
                for (int i = 0; i < count; i++) {
                    longs[at + i] = span(next, length(source.longs[rows[i]]));
                    next += length(longs[at + i]);
                }
            }
            case STRUCT -> {
                for (int i = 0; i < fields.length; i++) {
                    fields[i].append(at, source.fields[i], rows, count);
                }
            }
        }
    }

    private void appendText(int at, Vec source, int[] rows, int count) {
        long size = 0;
        for (int i = 0; i < count; i++) {
            size += length(source.spanAt(rows[i]));
        }
        int end = claimText(size + Texts.SLACK);
        for (int i = 0; i < count; i++) {
            long span = source.spanAt(rows[i]);
            longs[at + i] = span(end, length(span));
            end = ByteRanges.copy(source.bytes, offset(span), length(span), ownText, end);
        }
        textEnd = end;
    }

    /// Gives every row a mark, so that some can be made null, and gives the marks.
    public byte[] markRows() {
        if (!nullable) {
            Arrays.fill(allowNulls(), (byte) 1);
        }
        return validity;
    }

    /// A string row's span, whether the rows are plain or codes.
    public long spanAt(int row) {
        if (codebook == null) {
            return longs[row];
        }
        return isNull(row) ? 0 : codebook.values().longs[ints[row]];
    }

    /// A row, boxed as `Scalar` describes.
    public @Nullable Object get(int row) {
        return isNull(row) ? null : Boxes.get(this, row);
    }

    /// Sets a row from a value boxed as `Scalar` describes, after [#clearText].
    public void set(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
            return;
        }
        setValid(row);
        Boxes.set(this, row, value);
    }

    /// Says that a row is not null, before its value is set.
    public void setValid(int row) {
        if (nullable) {
            validity[row] = 1;
        }
    }

    /// Makes null those of the first `count` rows that are null in another vector.
    public void addNulls(Vec other, int count) {
        if (other.nullable) {
            addNulls(other.validity, count);
        }
    }

    private void addNulls(byte[] valid, int count) {
        if (nullable && Bitmaps.isWithin(validity, valid, count)) {
            return;
        }
        byte[] marks = markRows();
        for (int i = 0; i < count; i++) {
            marks[i] &= valid[i];
        }
        zeroNulls(count);
    }

    /// Finishes the first `count` rows after their marks were set: those that are null get zeros, and if none is, the
    /// marks are dropped.
    public void settleNulls(int count) {
        if (nullable && Bitmaps.hasZero(validity, count)) {
            zeroNulls(count);
        } else {
            noNulls();
        }
    }

    /// Nulls come at random, so a branch would cost more than masking every row.
    private void zeroNulls(int count) {
        if (layout.inInts() || codebook != null) {
            int[] words = ints;
            byte[] valid = validity;
            for (int i = 0; i < count; i++) {
                words[i] &= -valid[i];
            }
        }
        if (!layout.inInts() && layout != Layout.STRUCT) {
            mask(longs, validity, count);
        }
        if (layout == Layout.WIDE) {
            mask(highs, validity, count);
        }
        for (Vec field : fields) {
            field.addNulls(validity, count);
        }
    }

    private static void mask(long[] words, byte[] valid, int count) {
        for (int i = 0; i < count; i++) {
            words[i] &= -valid[i];
        }
    }

    /// Makes one row null, and leaves the others as they are.
    public void setNull(int row) {
        markRows();
        validity[row] = 0;
        if (layout != Layout.STRUCT) {
            setWords(row, 0, 0);
        }
        for (Vec field : fields) {
            field.setNull(row);
        }
        if (codebook != null) {
            ints[row] = 0;
        }
    }
}
