package io.broadhead.io.rows;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/// Estimates the bytes of some rows once they are decoded, without loading them.
public final class RowSizes {
    private RowSizes() {}

    public static long of(Table rows) {
        long bytes = 0;
        for (Column column : rows.columns()) {
            for (Chunk chunk : column.chunks()) {
                bytes += of(column.type(), chunk);
            }
        }
        return bytes;
    }

    static long of(DataType type, Chunk chunk) {
        Layout layout = Layout.of(type);
        return layout.bytes(chunk.length())
                + switch (layout) {
                    case BIT, BYTE, SHORT, INT, LONG, WIDE -> 0;
                    case VIEW -> chunk.codebook() instanceof Codebook entries ? codedText(entries, chunk) : text(chunk);
                    case LIST -> elements(Layout.children(type).getFirst(), chunk);
                    case STRUCT -> fields(Layout.children(type), chunk);
                };
    }

    /// Each row counts as an entry of the mean length.
    private static long codedText(Codebook entries, Chunk chunk) {
        return (long) chunk.length() * entries.values().bytes().length / Math.max(1, entries.size());
    }

    private static long text(Chunk chunk) {
        long bytes = 0;
        MemorySegment views = chunk.values();
        for (int row = chunk.text().isEmpty() ? chunk.length() : 0; row < chunk.length(); row++) {
            bytes += views.get(ValueLayout.JAVA_INT_UNALIGNED, 16L * (chunk.offset() + row));
        }
        return bytes;
    }

    /// Lists that follow one another among the elements are measured together.
    private static long elements(DataType type, Chunk lists) {
        Chunk elements = lists.children().getFirst();
        MemorySegment sizes = requireNonNull(lists.sizes());
        long bytes = 0;
        int start = 0;
        int end = 0;
        for (long row = lists.offset(); row < (long) lists.offset() + lists.length(); row++) {
            int size = sizes.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, row);
            int first = size == 0 ? end : lists.values().getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, row);
            if (first != end) {
                bytes += of(type, elements.slice(start, end - start));
                start = first;
            }
            end = first + size;
        }
        return bytes + of(type, elements.slice(start, end - start));
    }

    private static long fields(List<DataType> types, Chunk structs) {
        long bytes = 0;
        for (int i = 0; i < types.size(); i++) {
            bytes += of(types.get(i), structs.children().get(i).slice(structs.offset(), structs.length()));
        }
        return bytes;
    }
}
