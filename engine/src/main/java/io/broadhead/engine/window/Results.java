package io.broadhead.engine.window;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column of numbers that threads fill in any order, each its own rows.
final class Results {
    private final DataType type;
    private final Layout layout;
    private final int rows;
    private final MemoryBudget memory;
    private final Block values;
    private volatile byte @Nullable [] valid;

    Results(DataType type, int rows, MemoryBudget memory) {
        this.type = type;
        this.layout = Layout.of(type);
        this.rows = rows;
        this.memory = memory;
        this.values = memory.allocate(layout.bytes(rows));
    }

    /// Stores a batch at its rows.
    void put(Piece piece, Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            if (cells.nulls[i]) {
                cells.words[i] = 0;
                cells.upperWords[i] = 0;
                marks()[piece.row(cells.first + i)] = 0;
            }
        }
        MemorySegment out = values.segment();
        if (layout == Layout.LONG && piece.sequence().rows() == null) {
            MemorySegment.copy(cells.words, 0, out, JAVA_LONG_UNALIGNED, 8L * piece.row(cells.first), cells.size);
        } else if (layout == Layout.LONG) {
            for (int i = 0; i < cells.size; i++) {
                out.set(JAVA_LONG_UNALIGNED, 8L * piece.row(cells.first + i), cells.words[i]);
            }
        } else {
            putOtherWidth(piece, cells, out);
        }
    }

    private void putOtherWidth(Piece piece, Cells cells, MemorySegment out) {
        for (int i = 0; i < cells.size; i++) {
            long row = piece.row(cells.first + i);
            long word = cells.words[i];
            if (layout == Layout.INT) {
                out.set(JAVA_INT_UNALIGNED, 4 * row, (int) word);
            } else if (layout == Layout.WIDE) {
                out.set(JAVA_LONG_UNALIGNED, 16 * row, word);
                out.set(JAVA_LONG_UNALIGNED, 16 * row + 8, cells.upperWords[i]);
            } else if (layout == Layout.SHORT) {
                out.set(JAVA_SHORT_UNALIGNED, 2 * row, (short) word);
            } else {
                out.set(JAVA_BYTE, row, (byte) word);
            }
        }
    }

    private byte[] marks() {
        byte[] known = valid;
        return known != null ? known : firstMarks();
    }

    private synchronized byte[] firstMarks() {
        byte[] marks = valid;
        if (marks == null) {
            memory.reserve(rows);
            marks = new byte[rows];
            Arrays.fill(marks, (byte) 1);
            valid = marks;
        }
        return marks;
    }

    Column finish() {
        MemorySegment validity = null;
        if (valid instanceof byte[] marks) {
            Block bits = memory.allocate(Layout.BIT.bytes(rows));
            Bitmaps.pack(marks, rows, bits.segment(), 0);
            validity = bits.share(Layout.BIT.bytes(rows));
            memory.release(rows);
        }
        return new Column(
                type, List.of(new Chunk(0, rows, validity, values.share(layout.bytes(rows)), List.of(), null)));
    }
}
