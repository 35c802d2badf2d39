package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Loads;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads rows of one Arrow array. It checks what it loads, and zeros the slots of nulls, which may hold
/// anything.
final class ArrayReader implements AutoCloseable {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int VIEW_BYTES = 16;

    private final StoredBatch.Array array;
    private final BodyBuffers buffers;
    private final Vec out;
    private final Vec stored;
    private final List<ArrayReader> fields;
    private final @Nullable ListReader lists;

    ArrayReader(StoredBatch.Array array, MemoryBudget memory) {
        this.array = array;
        this.buffers = new BodyBuffers(array, memory);
        this.out = new Vec(array.field().type(), Math.min(array.rows(), Batch.MAX_ROWS));
        this.stored = array.field().inBatch() instanceof ArrowField.Fixed(DataType type)
                        && (array.dictionary() != null || Layout.of(type) != out.layout())
                ? new Vec(type, out.capacity())
                : out;
        long needed = switch (array.field().inBatch()) {
            case ArrowField.Fixed(DataType type) -> Layout.of(type).bytes(array.rows());
            case ArrowField.Offsets(int width) -> array.rows() == 0 ? 0 : width * (array.rows() + 1L);
            case ArrowField.Views _ -> Layout.VIEW.bytes(array.rows());
            case ArrowField.Lists(int width, boolean views, var _) ->
                array.rows() == 0 ? 0 : width * (array.rows() + (views ? 0L : 1L));
            case ArrowField.Structs _ -> 0;
        };
        Unreadable.check(needed == 0 || buffers.get(1).byteSize() >= needed, "a buffer is too short for its rows");
        long valid = buffers.get(0).byteSize() == 0 ? array.rows() : Bitmaps.count(buffers.get(0), 0, array.rows());
        Unreadable.check(valid == array.rows() - array.nullCount(), "a column's nulls differ from its null count");
        this.fields = out.layout() == Layout.STRUCT
                ? array.children().stream()
                        .map(child -> new ArrayReader(child, memory))
                        .toList()
                : List.of();
        this.lists = array.field().storage() instanceof ArrowField.Lists storage
                ? new ListReader(storage, buffers, array.children().getFirst(), memory)
                : null;
    }

    /// The rows `start + rows[i]`, or `start + i` if `rows` is null. The vector is valid until the next call.
    Vec load(int start, int @Nullable [] rows, int count) {
        if (array.nullCount() > 0) {
            Bitmaps.unpack(buffers.get(0), start, rows, count, out.allowNulls());
        } else {
            out.noNulls();
        }
        if (array.dictionary() != null) {
            Loads.fixed(buffers.get(1), start, rows, count, stored);
            array.dictionary().lookUp(stored, count, out);
            return out;
        }
        switch (array.field().storage()) {
            case ArrowField.Fixed _ -> loadFixed(start, rows, count);
            case ArrowField.Offsets(int width) -> loadText(start, rows, count, (i, row) -> copyRange(i, row, width));
            case ArrowField.Views _ -> loadText(start, rows, count, this::copyView);
            case ArrowField.Lists _ -> requireNonNull(lists).load(start, rows, count, out);
            case ArrowField.Structs _ -> loadFields(start, rows, count);
        }
        Validation.check(out, count);
        return out;
    }

    private void loadFields(int start, int @Nullable [] rows, int count) {
        for (int i = 0; i < fields.size(); i++) {
            out.field(i)
                    .gather(fields.get(i).load(start, rows, count), Vec.firstRows(count), count)
                    .addNulls(out, count);
        }
    }

    private void loadFixed(int start, int @Nullable [] rows, int count) {
        Loads.fixed(buffers.get(1), start, rows, count, stored);
        boolean converts = stored.layout() != out.layout();
        for (int i = 0; (converts || array.nullCount() > 0) && i < count; i++) {
            if (out.isNull(i)) {
                out.setWords(i, 0, 0);
            } else if (converts) {
                convert(i);
            }
        }
    }

    /// Turns milliseconds into days, or gives a decimal another width.
    private void convert(int row) {
        long value = out.type() instanceof DataType.Days
                ? Math.floorDiv(stored.word(row), MILLIS_PER_DAY)
                : stored.word(row);
        out.setWords(row, value, value >> 63);
        if (out.word(row) != value || (stored.layout() == Layout.WIDE && stored.highs()[row] != value >> 63)) {
            throw Validation.misfit(out.type());
        }
    }

    private interface TextCopier {
        void copy(int index, long row);
    }

    private void loadText(int start, int @Nullable [] rows, int count, TextCopier copier) {
        out.clearText();
        for (int i = 0; i < count; i++) {
            if (out.isNull(i)) {
                out.longs()[i] = 0;
            } else {
                copier.copy(i, (long) start + (rows == null ? i : rows[i]));
            }
        }
    }

    private void copyRange(int index, long row, int width) {
        long from = buffers.integer(1, row, width);
        copy(index, buffers.get(2), from, buffers.integer(1, row + 1, width) - from);
    }

    private void copyView(int index, long row) {
        MemorySegment views = buffers.get(1);
        long view = row * VIEW_BYTES;
        int length = views.get(JAVA_INT_UNALIGNED, view);
        if (length <= Layout.INLINE_BYTES) {
            copy(index, views, view + 4, length);
        } else {
            int buffer = views.get(JAVA_INT_UNALIGNED, view + 8);
            Unreadable.check(buffer >= 0 && buffer < array.buffers().size() - 2, "a string lies in no buffer");
            copy(index, buffers.get(2 + buffer), views.get(JAVA_INT_UNALIGNED, view + 12), length);
        }
    }

    private void copy(int index, MemorySegment text, long from, long length) {
        Unreadable.check(
                from >= 0 && length >= 0 && length <= text.byteSize() - from, "a string lies outside its buffer");
        int offset = out.claimText(length);
        MemorySegment.copy(text, JAVA_BYTE, from, out.bytes(), offset, (int) length);
        out.longs()[index] = Vec.span(offset, (int) length);
    }

    @Override
    public void close() {
        buffers.close();
        fields.forEach(ArrayReader::close);
        if (lists != null) {
            lists.close();
        }
    }
}
