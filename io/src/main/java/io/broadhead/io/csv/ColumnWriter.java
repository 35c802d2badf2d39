package io.broadhead.io.csv;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// Turns one column's batches into fields, on one thread.
final class ColumnWriter {
    /// Every byte that a value other than text may be written with.
    private static final String VALUE_LETTERS = "0123456789+-.:TZaefilnrstu";

    private final Column column;
    private final Vec vec;
    private final @Nullable ValueWriter values;
    private final @Nullable Quoter quoter;
    private final byte mark;
    private final Fields plain = new Fields();

    /// @param alone whether it is the only column, so that no separator on the line shows which one is meant
    ColumnWriter(String name, Column column, CsvSettings settings, boolean alone) {
        Dialect dialect = Dialect.of(settings);
        DataType type = column.type().decoded();
        this.column = column;
        this.vec = new Vec(type, 1);
        this.values = ValueWriter.of(name, type);
        boolean hasMark = type instanceof DataType.Floating
                || type instanceof DataType.Decimal
                || type instanceof DataType.Decimal256;
        this.mark = (byte) (hasMark ? settings.get(CsvSetting.DECIMAL_MARK) : '.');
        boolean text = values == null || type instanceof DataType.Categories;
        String letters = VALUE_LETTERS + (char) mark;
        boolean clashes = letters.indexOf(dialect.separator()) >= 0 || letters.indexOf(dialect.quote()) >= 0;
        this.quoter = text || clashes
                ? new Quoter(name, dialect, alone, text && settings.get(CsvSetting.NEUTRAL_FORMULAS))
                : null;
    }

    /// Where the chunk that holds a row ends.
    long chunkEnd(long row) {
        return column.start(column.chunkOf(row) + 1);
    }

    /// The fields of some rows of one chunk. They are valid until the next call.
    Fields write(long first, int count) {
        int chunk = column.chunkOf(first);
        vec.ensureCapacity(count);
        Vec rows = column.chunks().get(chunk).load((int) (first - column.start(chunk)), null, count, vec);
        if (values == null) {
            plain.spans = rows.withSpans(count).longs();
            plain.bytes = rows.bytes();
        } else {
            values.write(rows, count, plain);
        }
        for (int row = 0; mark != '.' && row < count; row++) {
            replacePoint(plain.spans[row]);
        }
        return quoter == null ? plain : quoter.apply(plain, rows.validity(), count);
    }

    private void replacePoint(long span) {
        for (int at = Vec.offset(span); at < Vec.offset(span) + Vec.length(span); at++) {
            plain.bytes[at] = plain.bytes[at] == '.' ? mark : plain.bytes[at];
        }
    }
}
