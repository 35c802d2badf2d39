package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.text.ValueWriter;
import org.jspecify.annotations.Nullable;

/// Turns one column's batches into fields, on one thread.
final class ColumnWriter {
    /// Every byte that a value other than text may be written with.
    private static final String VALUE_LETTERS = "0123456789+-.:TZaefilnrstu";

    private final @Nullable ValueWriter values;
    private final @Nullable Quoter quoter;
    private final byte mark;
    private final TextBatch borrowed = new TextBatch();

    /// @param alone whether it is the only column, so that no separator on the line shows which one is meant
    ColumnWriter(String name, DataType columnType, CsvSettings settings, boolean alone) {
        Dialect dialect = Dialect.of(settings);
        DataType type = columnType.decoded();
        this.values = ValueWriter.of(type);
        if (values == null && !(type instanceof DataType.Text || type instanceof DataType.Binary)) {
            throw new InvalidQueryException("the column " + Quoting.quote(name) + " has the type " + columnType
                    + ", which CSV cannot hold; make it text first, or write Parquet or Arrow IPC");
        }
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

    /// The fields of a batch. They are valid until the next call, or until `scratch` is used again.
    TextBatch write(Vec rows, int count, TextBatch scratch) {
        TextBatch plain = values == null
                ? borrowed.borrow(rows.bytes(), rows.withSpans(count).longs())
                : scratch;
        if (values != null) {
            values.write(rows, count, plain);
        }
        for (int row = 0; mark != '.' && row < count; row++) {
            replacePoint(plain.bytes(), plain.spans()[row]);
        }
        return quoter == null ? plain : quoter.apply(plain, rows.validity(), count);
    }

    long heapBytes() {
        return quoter == null ? 0 : quoter.heapBytes();
    }

    private void replacePoint(byte[] text, long span) {
        for (int at = Vec.offset(span); at < Vec.offset(span) + Vec.length(span); at++) {
            text[at] = text[at] == '.' ? mark : text[at];
        }
    }
}
