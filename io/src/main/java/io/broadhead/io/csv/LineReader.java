package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the first records of a text one by one, whatever their widths, to find its layout.
final class LineReader implements AutoCloseable {
    private static final int CHUNK_BYTES = 16 << 10;

    private final MemoryBudget memory = MemoryBudget.byDefault();
    private final TextMorsels<CsvRecords> morsels;
    private final CsvCursor cursor;
    private int chunk;
    private long position;

    LineReader(TextInput input, long start, Dialect dialect) {
        this.morsels = TextMorsels.open(
                input, start, CHUNK_BYTES, budget -> new CsvRecords(dialect, CsvRecords.Shape.ANY, budget), memory);
        this.cursor = new CsvCursor(input, morsels);
        this.position = start;
    }

    /// Where the next record starts.
    long position() {
        return position;
    }

    /// Passes over a record, and says whether there was one.
    boolean skip() {
        while (chunk == 0 || cursor.next(1) == 0) {
            if (chunk == morsels.morsels().size() || cursor.seek(chunk++) == null) {
                return false;
            }
        }
        position = cursor.offsetOf(cursor.records().next(cursor.first()));
        return true;
    }

    /// The next record, or null at the end. It must not be called after that.
    @Nullable
    Line next() {
        long start = position;
        if (!skip()) {
            return null;
        }
        CsvRecords records = cursor.records();
        List<Line.Cell> cells = new ArrayList<>();
        long[] span = new long[1];
        for (int column = 0; column < records.width(cursor.first()); column++) {
            cursor.values(column, 1, span);
            records.unescape(span, 1);
            int offset = Vec.offset(span[0]);
            int length = Vec.length(span[0]);
            cells.add(new Line.Cell(
                    new String(records.text(), offset, length, UTF_8),
                    records.wasQuoted(span[0]),
                    Utf8Check.isValid(records.text(), offset, length)));
        }
        return new Line(cells, start, position);
    }

    @Override
    public void close() {
        try (memory) {
            morsels.close();
        }
    }
}
