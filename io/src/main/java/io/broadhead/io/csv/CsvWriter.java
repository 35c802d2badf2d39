package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.body.Texts;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.text.RowWriter;
import java.util.Arrays;
import java.util.function.IntFunction;

/// Formats rows as CSV in UTF-8 on one thread: a column of a batch at a time, and then the fields laid out in lines.
final class CsvWriter implements RowWriter.Formatter {
    private final Schema schema;
    private final CsvSettings settings;
    private final Dialect dialect;
    private final ColumnWriter[] columns;
    private final byte[][] texts;
    private final long[][] spans;

    CsvWriter(Schema schema, CsvSettings settings) {
        int width = schema.size();
        if (width == 0) {
            throw new InvalidQueryException("CSV cannot hold a table with no columns");
        }
        if (!settings.get(CsvSetting.CHARSET).equals(UTF_8)) {
            throw new InvalidQueryException("CSV is written in UTF-8, and withCharset is only for reading");
        }
        this.schema = schema;
        this.settings = settings;
        this.dialect = Dialect.of(settings);
        this.columns = new ColumnWriter[width];
        Arrays.setAll(
                columns,
                i -> new ColumnWriter(schema.names().get(i), schema.dtypes().get(i), settings, width == 1));
        this.texts = new byte[width][];
        this.spans = new long[width][];
    }

    void writeHeader(ByteSink out) {
        if (settings.get(CsvSetting.BYTE_ORDER_MARK)) {
            byte[] mark = "\uFEFF".getBytes(UTF_8);
            out.put(mark, 0, mark.length);
        }
        if (!settings.get(CsvSetting.HEADER)) {
            return;
        }
        for (int i = 0; i < columns.length; i++) {
            String name = schema.names().get(i);
            byte[] text = name.getBytes(UTF_8);
            TextBatch plain = new TextBatch().borrow(text, new long[] {Vec.span(0, text.length)});
            hold(i, new Quoter(name, dialect, true, settings.get(CsvSetting.NEUTRAL_FORMULAS)).apply(plain, null, 1));
        }
        layOut(1, out);
    }

    @Override
    public void format(IntFunction<Vec> batch, long firstRow, int count, ByteSink out) {
        for (int i = 0; i < columns.length; i++) {
            hold(i, columns[i].write(batch.apply(i), count));
        }
        layOut(count, out);
    }

    @Override
    public long heapBytes() {
        return Arrays.stream(columns).mapToLong(ColumnWriter::heapBytes).sum();
    }

    private void hold(int column, TextBatch fields) {
        texts[column] = fields.bytes();
        spans[column] = fields.spans();
    }

    private void layOut(int rows, ByteSink out) {
        boolean crlf = settings.get(CsvSetting.CRLF);
        long size = (long) rows * (columns.length + (crlf ? 1 : 0));
        for (long[] column : spans) {
            for (int row = 0; row < rows; row++) {
                size += Vec.length(column[row]);
            }
        }
        int at = out.claim(size);
        byte[] bytes = out.array();
        for (int row = 0; row < rows; row++) {
            at = layOut(row, bytes, at) - 1;
            if (crlf) {
                bytes[at++] = '\r';
            }
            bytes[at++] = '\n';
        }
    }

    /// Writes a row's fields, each with a separator after it.
    private int layOut(int row, byte[] out, int start) {
        byte separator = dialect.separator();
        int at = start;
        for (int column = 0; column < spans.length; column++) {
            long span = spans[column][row];
            at = Texts.copy(texts[column], Vec.offset(span), Vec.length(span), out, at);
            out[at++] = separator;
        }
        return at;
    }
}
