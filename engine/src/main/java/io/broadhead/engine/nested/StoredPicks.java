package io.broadhead.engine.nested;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Takes the element at one index from each list of a column, straight from the stored elements into the result.
/// Strings go on sharing their text or their dictionary.
public final class StoredPicks {
    private final Vec lists;
    private final Layout layout;
    private final long index;
    private final boolean strict;
    private final MemoryBudget memory;
    private final int[] positions = new int[Batch.MAX_ROWS];
    private final byte[] marks = new byte[Batch.MAX_ROWS];

    private StoredPicks(Term.Apply call, long index, MemoryBudget memory) {
        this.lists = new Vec(call.arguments().getFirst().type(), Batch.MAX_ROWS);
        this.layout = Layout.of(call.type());
        this.index = index;
        this.strict = call.is("list_get");
        this.memory = memory;
    }

    /// The column of a call of `list_get` or `list_element` on some lists. There is none if the index varies, the
    /// elements are nested or narrow, or a row fails.
    public static Optional<Column> find(Column lists, Term.Apply call, int taskRows, Context context) {
        if (!(call.arguments().getLast() instanceof Term.Constant(Scalar index))
                || index.isNull()
                || Layout.of(call.type()).isNested()
                || Layout.of(call.type()).bytes(1) < Integer.BYTES
                || lists.chunks().stream().anyMatch(chunk -> chunk.elements().length() == 0)) {
            return Optional.empty();
        }
        List<Chunk> parts = new ArrayList<>();
        for (Chunk chunk : lists.chunks()) {
            for (int start = 0; start < chunk.length(); start += taskRows) {
                parts.add(chunk.slice(start, Math.min(taskRows, chunk.length() - start)));
            }
        }
        @Nullable Chunk[] picked = new Chunk[parts.size()];
        Job job = new Job(context, parts.size());
        job.run(() -> {
            StoredPicks worker = new StoredPicks(call, index.asLong(), context.memory());
            return part -> {
                picked[part] = worker.pick(parts.get(part));
                if (picked[part] == null) {
                    job.skipFrom(0);
                }
            };
        });
        List<Chunk> chunks = Stream.of(picked).filter(Objects::nonNull).toList();
        return chunks.size() == parts.size() ? Optional.of(new Column(call.type(), chunks)) : Optional.empty();
    }

    private @Nullable Chunk pick(Chunk part) {
        Chunk source = part.elements();
        Layout stored = source.codebook() == null ? layout : Layout.INT;
        int rows = part.length();
        try (Block values = memory.allocate(stored.bytes(rows));
                Block validity = memory.allocate(Layout.BIT.bytes(rows))) {
            boolean hasNulls = false;
            for (int start = 0; start < rows; start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, rows - start);
                locate(part.load(start, null, count, lists).longs(), count);
                int present = Bitmaps.count(marks, count);
                if (strict
                        && present < (lists.validity() instanceof byte[] valid ? Bitmaps.count(valid, count) : count)) {
                    return null;
                }
                MemorySegment from = source.values().asSlice(stored.bytes(source.offset()));
                copy(stored, from, count, values.segment().asSlice(stored.bytes(start)));
                if (source.validity() instanceof MemorySegment bits) {
                    for (int i = 0; i < count; i++) {
                        marks[i] &= (byte) Bitmaps.get(bits, (long) source.offset() + positions[i]);
                    }
                }
                hasNulls |= Bitmaps.hasZero(marks, count);
                Bitmaps.pack(marks, count, validity.segment(), start);
            }
            return new Chunk(
                    0,
                    rows,
                    hasNulls ? validity.share(Layout.BIT.bytes(rows)) : null,
                    values.share(stored.bytes(rows)),
                    source.text(),
                    source.codebook());
        }
    }

    /// A list that lacks the element is marked 0, and gets the first position.
    private void locate(long[] spans, int count) {
        int[] found = positions;
        byte[] present = marks;
        long wanted = index;
        for (int i = 0; i < count; i++) {
            int position = ElementPicker.position(spans[i], wanted);
            present[i] = (byte) (~position >>> 31);
            found[i] = Math.max(position, 0);
        }
    }

    private void copy(Layout stored, MemorySegment from, int count, MemorySegment to) {
        switch (stored) {
            case INT -> copyInts(from, positions, marks, count, to);
            case LONG -> copyWords(from, positions, marks, count, to);
            default -> copyPairs(from, positions, marks, count, to);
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
