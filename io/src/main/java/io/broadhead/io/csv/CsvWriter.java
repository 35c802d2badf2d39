package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Texts;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.text.BlockWriter;
import io.broadhead.io.text.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/// Writes a table as CSV in UTF-8. Threads format blocks of rows, a column of a batch at a time, and then lay the
/// fields out in lines.
public final class CsvWriter {
    private static final int BLOCK_BYTES = 512 << 10;
    private static final int MOST_BLOCK_ROWS = 16 << 10;
    private static final int BATCH_FIELDS = 16 << 10;
    private static final int FEWEST_BATCH_ROWS = 64;

    private final Table table;
    private final CsvSettings settings;
    private final Dialect dialect;
    private final ColumnWriter[] columns;
    private final byte[][] texts;
    private final long[][] spans;
    private final int batchRows;

    private CsvWriter(Table table, CsvSettings settings) {
        int width = table.schema().size();
        this.table = table;
        this.settings = settings;
        this.dialect = Dialect.of(settings);
        this.columns = new ColumnWriter[width];
        Arrays.setAll(
                columns,
                i -> new ColumnWriter(
                        table.schema().names().get(i), table.columns().get(i), settings, width == 1));
        this.texts = new byte[width][];
        this.spans = new long[width][];
        this.batchRows = Math.clamp(BATCH_FIELDS / width, FEWEST_BATCH_ROWS, Batch.MAX_ROWS);
    }

    /// Leaves `out` open, and does not flush it.
    static void write(Table table, CsvSettings settings, Compression compression, OutputStream out, Context context)
            throws IOException {
        if (table.schema().size() == 0) {
            throw new InvalidQueryException("CSV cannot hold a table with no columns");
        }
        if (!settings.get(CsvSetting.CHARSET).equals(UTF_8)) {
            throw new InvalidQueryException("CSV is written in UTF-8, and withCharset is only for reading");
        }
        int blockRows = new CsvWriter(table, settings).blockRows();
        int blocks = Math.toIntExact(Math.max(1, Math.ceilDiv(table.rows(), blockRows)));
        BlockWriter.write(
                blocks,
                () -> {
                    CsvWriter writer = new CsvWriter(table, settings);
                    return (block, text) -> {
                        if (block == 0) {
                            writer.writeHeader(text);
                        }
                        writer.writeRows((long) block * blockRows, blockRows, text);
                    };
                },
                compression,
                out,
                context);
    }

    /// Judges by the first rows how many fill a block.
    private int blockRows() {
        ByteSink sample = new ByteSink();
        writeRows(0, FEWEST_BATCH_ROWS, sample);
        return Math.clamp(
                (long) BLOCK_BYTES * FEWEST_BATCH_ROWS / (sample.size() + 1L), FEWEST_BATCH_ROWS, MOST_BLOCK_ROWS);
    }

    private void writeHeader(ByteSink out) {
        if (settings.get(CsvSetting.BYTE_ORDER_MARK)) {
            byte[] mark = "\uFEFF".getBytes(UTF_8);
            out.put(mark, 0, mark.length);
        }
        if (!settings.get(CsvSetting.HEADER)) {
            return;
        }
        for (int i = 0; i < columns.length; i++) {
            String name = table.schema().names().get(i);
            Fields plain = new Fields();
            plain.bytes = name.getBytes(UTF_8);
            plain.spans = new long[] {Vec.span(0, plain.bytes.length)};
            hold(i, new Quoter(name, dialect, true, settings.get(CsvSetting.NEUTRAL_FORMULAS)).apply(plain, null, 1));
        }
        layOut(1, out);
    }

    private void writeRows(long first, int rows, ByteSink out) {
        long end = Math.min(table.rows(), first + rows);
        for (long start = first, next; start < end; start = next) {
            next = Math.min(end, start + batchRows);
            for (ColumnWriter column : columns) {
                next = Math.min(next, column.chunkEnd(start));
            }
            for (int i = 0; i < columns.length; i++) {
                hold(i, columns[i].write(start, (int) (next - start)));
            }
            layOut((int) (next - start), out);
        }
    }

    private void hold(int column, Fields fields) {
        texts[column] = fields.bytes;
        spans[column] = fields.spans;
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
