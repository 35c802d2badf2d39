package io.broadhead.engine.nested;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Supplier;

/// Takes the element at one index from each of some [StoredLists].
final class StoredPicks implements StoredLists.Reader {
    private final Layout layout;
    private final long index;
    private final boolean strict;
    private final int[] positions = new int[Batch.MAX_ROWS];

    private StoredPicks(Layout layout, long index, boolean strict) {
        this.layout = layout;
        this.index = index;
        this.strict = strict;
    }

    /// None if the index varies, or the elements are nested, narrow or absent.
    static Optional<Supplier<StoredLists.Reader>> of(Column lists, Term.Apply call) {
        Layout layout = Layout.of(call.type());
        return call.arguments().getLast() instanceof Term.Constant(Scalar index)
                        && !index.isNull()
                        && !layout.isNested()
                        && layout.bytes(1) >= Integer.BYTES
                        && lists.chunks().stream()
                                .allMatch(chunk -> chunk.elements().length() > 0)
                ? Optional.of(() -> new StoredPicks(layout, index.asLong(), call.is("list_get")))
                : Optional.empty();
    }

    @Override
    public boolean read(Chunk lists, MemorySegment out, byte[] marks) {
        int count = lists.length();
        locate(StoredLists.values(lists, Layout.INT), StoredLists.sizes(lists), count, marks);
        if (strict && Bitmaps.count(marks, count) < count - lists.nullCount()) {
            return false;
        }
        Chunk source = lists.elements();
        Layout stored = source.codebook() == null ? layout : Layout.INT;
        MemorySegment from = StoredLists.values(source, stored);
        switch (stored) {
            case INT -> copyInts(from, positions, marks, count, out);
            case LONG -> copyWords(from, positions, marks, count, out);
            default -> copyPairs(from, positions, marks, count, out);
        }
        if (source.validity() instanceof MemorySegment bits) {
            for (int i = 0; i < count; i++) {
                marks[i] &= (byte) Bitmaps.get(bits, (long) source.offset() + positions[i]);
            }
        }
        return true;
    }

    /// A list that lacks the element is marked 0, and gets the first position.
    private void locate(MemorySegment offsets, MemorySegment sizes, int count, byte[] marks) {
        int[] found = positions;
        long wanted = index;
        for (int i = 0; i < count; i++) {
            long span = Vec.span(offsets.getAtIndex(JAVA_INT_UNALIGNED, i), sizes.getAtIndex(JAVA_INT_UNALIGNED, i));
            int position = ElementPicker.position(span, wanted);
            marks[i] = (byte) (~position >>> 31);
            found[i] = Math.max(position, 0);
        }
    }

    private static void copyInts(MemorySegment from, int[] positions, byte[] marks, int count, MemorySegment to) {
        for (int i = 0; i < count; i++) {
            to.setAtIndex(JAVA_INT_UNALIGNED, i, from.get(JAVA_INT_UNALIGNED, 4L * positions[i]) & -marks[i]);
        }
    }

    private static void copyWords(MemorySegment from, int[] positions, byte[] marks, int count, MemorySegment to) {
        for (int i = 0; i < count; i++) {
            to.setAtIndex(JAVA_LONG_UNALIGNED, i, from.get(JAVA_LONG_UNALIGNED, 8L * positions[i]) & -marks[i]);
        }
    }

    private static void copyPairs(MemorySegment from, int[] positions, byte[] marks, int count, MemorySegment to) {
        for (int i = 0; i < count; i++) {
            long at = 16L * positions[i];
            long second = from.get(JAVA_LONG_UNALIGNED, at + 8) & -marks[i];
            to.set(JAVA_LONG_UNALIGNED, 16L * i, from.get(JAVA_LONG_UNALIGNED, at) & -marks[i]);
            to.set(JAVA_LONG_UNALIGNED, 16L * i + 8, second);
        }
    }
}
