package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.text.RowWriter;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/// Formats rows as CSV in UTF-8 on one thread: a column of a batch at a time, and then the fields laid out in lines.
final class CsvWriter implements RowWriter.Formatter {
    /// More columns than this are joined band by band, since a row's fields would not stay in the first cache.
    private static final int BAND = 32;

    private final Schema schema;
    private final CsvSettings settings;
    private final Dialect dialect;
    private final ColumnWriter[] columns;
    private final TextBatch[] scratch;
    private final TextBatch[] bands;
    private final Fields band;
    private final Fields line;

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
        this.scratch = newBatches(Math.min(width, BAND));
        this.bands = newBatches(width <= BAND ? 0 : Math.ceilDiv(width, BAND));
        this.band = new Fields(BAND, dialect.separator());
        this.line = new Fields(width, dialect.separator());
    }

    private static TextBatch[] newBatches(int count) {
        return Stream.generate(TextBatch::new).limit(count).toArray(TextBatch[]::new);
    }

    void writeHeader(ByteSink out) {
        if (settings.get(CsvSetting.BYTE_ORDER_MARK)) {
            byte[] mark = "\uFEFF".getBytes(UTF_8);
            out.put(mark, 0, mark.length);
        }
        if (!settings.get(CsvSetting.HEADER)) {
            return;
        }
        line.clear();
        for (String name : schema.names()) {
            byte[] text = name.getBytes(UTF_8);
            TextBatch plain = new TextBatch().borrow(text, new long[] {Vec.span(0, text.length)});
            line.add(new Quoter(name, dialect, true, settings.get(CsvSetting.NEUTRAL_FORMULAS)).apply(plain, null, 1));
        }
        line.writeLines(1, settings.get(CsvSetting.CRLF), out);
    }

    @Override
    public void format(IntFunction<Vec> batch, long firstRow, int count, ByteSink out) {
        line.clear();
        for (int i = 0; i < bands.length; i++) {
            band.clear();
            addBand(BAND * i, batch, count, band);
            line.add(band.merge(count, bands[i]));
        }
        if (bands.length == 0) {
            addBand(0, batch, count, line);
        }
        line.writeLines(count, settings.get(CsvSetting.CRLF), out);
    }

    private void addBand(int first, IntFunction<Vec> batch, int count, Fields fields) {
        for (int i = first; i < Math.min(first + BAND, columns.length); i++) {
            fields.add(columns[i].write(batch.apply(i), count, scratch[i - first]));
        }
    }

    @Override
    public long heapBytes() {
        return Arrays.stream(columns).mapToLong(ColumnWriter::heapBytes).sum()
                + Stream.concat(Stream.of(scratch), Stream.of(bands))
                        .mapToLong(TextBatch::heapBytes)
                        .sum();
    }
}
