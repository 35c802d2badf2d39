package io.broadhead.engine.nested;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes one value of each list of a column, straight from its stored elements into the result's buffer. The value has
/// the elements' layout, and goes on sharing their text or their dictionary.
public final class StoredLists {
    /// One thread's way to do so for a batch.
    interface Reader {
        /// Writes each list's value, or zeros, and marks whether it has one. It gives false if a row may fail.
        boolean read(Chunk lists, MemorySegment out, byte[] marks);
    }

    private StoredLists() {}

    /// The column of a call on some lists. There is none if no reader takes the call, or if a row may fail.
    public static Optional<Column> find(Column lists, Term.Apply call, int taskRows, Context context) {
        Optional<Supplier<Reader>> readers = switch (call.function().name()) {
            case "list_get", "list_element" -> StoredPicks.of(lists, call);
            case "list_sum" ->
                StoredWordLists.of(lists, call, StoredWordLists::sums).filter(_ -> StoredWordLists.seemRegular(lists));
            case "list_min" -> StoredWordLists.of(lists, call, StoredWordLists::least);
            case "list_max" -> StoredWordLists.of(lists, call, StoredWordLists::greatest);
            default -> Optional.empty();
        };
        return readers.flatMap(each -> compute(parts(lists, taskRows), call.type(), each, context));
    }

    private static List<Chunk> parts(Column lists, int taskRows) {
        List<Chunk> parts = new ArrayList<>();
        for (Chunk chunk : lists.chunks()) {
            for (int start = 0; start < chunk.length(); start += taskRows) {
                parts.add(chunk.slice(start, Math.min(taskRows, chunk.length() - start)));
            }
        }
        return parts;
    }

    private static Optional<Column> compute(
            List<Chunk> parts, DataType type, Supplier<Reader> readers, Context context) {
        @Nullable Chunk[] results = new Chunk[parts.size()];
        Job job = new Job(context, parts.size());
        job.run(() -> {
            Reader reader = readers.get();
            return part -> {
                results[part] = compute(parts.get(part), Layout.of(type), reader, context.memory());
                if (results[part] == null) {
                    job.skipFrom(0);
                }
            };
        });
        List<Chunk> chunks = Stream.of(results).filter(Objects::nonNull).toList();
        return chunks.size() == parts.size() ? Optional.of(new Column(type, chunks)) : Optional.empty();
    }

    private static @Nullable Chunk compute(Chunk lists, Layout plain, Reader reader, MemoryBudget memory) {
        Chunk elements = lists.elements();
        Layout layout = elements.codebook() == null ? plain : Layout.INT;
        int rows = lists.length();
        byte[] marks = new byte[Batch.MAX_ROWS];
        try (Block values = memory.allocate(layout.bytes(rows));
                Block validity = memory.allocate(Layout.BIT.bytes(rows))) {
            boolean hasNulls = false;
            for (int start = 0; start < rows; start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, rows - start);
                if (!reader.read(lists.slice(start, count), values.segment().asSlice(layout.bytes(start)), marks)) {
                    return null;
                }
                if (!hasNulls && Bitmaps.hasZero(marks, count)) {
                    hasNulls = true;
                    Bitmaps.set(validity.segment(), 0, start);
                }
                if (hasNulls) {
                    Bitmaps.pack(marks, count, validity.segment(), start);
                }
            }
            return new Chunk(
                    0,
                    rows,
                    hasNulls ? validity.share(Layout.BIT.bytes(rows)) : null,
                    values.share(layout.bytes(rows)),
                    elements.text(),
                    elements.codebook());
        }
    }

    /// A chunk's values from its first row on.
    static MemorySegment values(Chunk chunk, Layout layout) {
        return chunk.values().asSlice(layout.bytes(chunk.offset()));
    }

    static MemorySegment sizes(Chunk lists) {
        return requireNonNull(lists.sizes()).asSlice(Layout.INT.bytes(lists.offset()));
    }
}
