package io.broadhead.io.csv;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.source.Scan;
import io.broadhead.io.text.TextBlock;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import org.jspecify.annotations.Nullable;

/// One thread's place among the rows of a text, batch by batch.
final class CsvCursor {
    /// A batch is read once for each column, so its text and its index should stay in the first cache.
    private static final int BATCH_BYTES = 24 << 10;

    private static final int FEWEST_ROWS = 128;

    private final TextInput input;
    private final TextMorsels<CsvRecords> morsels;
    private @Nullable TextBlock<CsvRecords> block;
    private int rows;
    private int batchRows;
    private int first;
    private int end;

    CsvCursor(TextInput input, TextMorsels<CsvRecords> morsels) {
        this.input = input;
        this.morsels = morsels;
    }

    /// Moves to just before a morsel's first batch, and gives the morsel, or null if the text ends before it.
    Scan.@Nullable Morsel seek(int index) {
        TextBlock<CsvRecords> done = block;
        block = null;
        first = 0;
        end = 0;
        block = morsels.take(index, done);
        if (block == null) {
            return null;
        }
        rows = (int) block.morsel().rows();
        batchRows =
                Math.clamp((long) BATCH_BYTES * rows / (block.to() - block.from() + 1), FEWEST_ROWS, Batch.MAX_ROWS);
        return block.morsel();
    }

    /// Moves to the morsel's next batch of at most `most` rows, and gives its size, which is 0 at the end.
    ///
    /// @throws FileException at a damaged record, once the rows before it have been given
    int next(long most) {
        first = end;
        end += (int) Math.min(Math.min(batchRows, most), rows - first);
        if (first == rows && records().damage() instanceof CsvRecords.Damage(int index, String cause)) {
            throw input.failure(offsetOf(index), cause);
        }
        return end - first;
    }

    CsvRecords records() {
        return requireNonNull(block).records();
    }

    /// Where the batch starts in its block.
    int first() {
        return first;
    }

    /// Where the batch starts among all rows.
    long firstRow() {
        return requireNonNull(block).morsel().firstRow() + first;
    }

    long offsetOf(int index) {
        return requireNonNull(block).offsetOf(index);
    }

    /// A column's whole fields at some rows of the batch, or at the first `count` if that is null.
    void fields(int column, int @Nullable [] selected, int count, long[] spans) {
        records().fields(column, first, selected, count, spans);
    }

    /// A column's values, within any quotes, at the batch's first rows.
    void values(int column, int count, long[] spans) {
        fields(column, null, count, spans);
        records().strip(spans, 0, count);
    }
}
