package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Joins chunks into one by copying their buffers in bulk. Text is shared rather than copied, and codes
/// stay codes where that is cheap.
final class Concatenation {
    /// Runs numbered tasks, on one thread or several.
    interface Tasks {
        void run(int count, IntConsumer task);
    }

    /// Dictionaries are merged if they have at most one entry for this many rows, since each entry is hashed.
    private static final int ROWS_PER_MERGED_ENTRY = 8;

    private final DataType type;
    private final List<Chunk> chunks;
    private final MemoryBudget memory;
    private final Tasks tasks;
    private final int[] starts;
    private final int length;

    private Concatenation(DataType type, List<Chunk> chunks, MemoryBudget memory, Tasks tasks) {
        long rows = chunks.stream().mapToLong(Chunk::length).sum();
        if (rows > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException("rows are picked from at most " + ColumnBuilder.MOST_CHUNK_ROWS
                    + " values at once, and there are " + rows);
        }
        this.type = type;
        this.chunks = chunks;
        this.memory = memory;
        this.tasks = tasks;
        this.length = (int) rows;
        this.starts = new int[chunks.size()];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + chunks.get(i - 1).length();
        }
    }

    static Chunk of(DataType type, List<Chunk> parts, MemoryBudget memory, Tasks tasks) {
        List<Chunk> chunks = parts.stream().filter(chunk -> chunk.length() > 0).toList();
        return switch (chunks.size()) {
            case 0 -> copy(type, chunks, memory);
            case 1 -> chunks.getFirst();
            default -> new Concatenation(type, chunks, memory, tasks).join();
        };
    }

    /// The chunks of a dictionary type, whose entries are all hashed into one dictionary.
    static Chunk merged(Column column, MemoryBudget memory, Tasks tasks) {
        return new Concatenation(column.type(), column.chunks(), memory, tasks)
                .recoded(JointCodebook.merging(column.codebooks(), memory));
    }

    /// The slow way, through vectors. It decodes strings, and gives a dictionary type a new dictionary.
    private static Chunk copy(DataType type, List<Chunk> chunks, MemoryBudget memory) {
        Column column = new Column(type, chunks);
        ChunkBuilder builder = ChunkBuilder.of(type, null, memory, (int) column.length());
        column.forEachBatch(builder::append);
        return builder.finish();
    }

    private Chunk join() {
        if (chunks.stream().anyMatch(chunk -> chunk.codebook() != null)) {
            return encoded();
        }
        Layout layout = Layout.of(type);
        return switch (layout) {
            case BIT -> flat(bits(Chunk::values), null);
            case BYTE, SHORT, INT, LONG, WIDE -> flat(buffer(layout, Chunk::values, (_, _) -> {}), null);
            case VIEW -> views();
            case LIST -> lists(Layout.children(type).getFirst());
            case STRUCT -> structs(Layout.children(type));
        };
    }

    private Chunk flat(MemorySegment values, @Nullable Codebook codebook) {
        return new Chunk(0, length, validity(), values, List.of(), codebook);
    }

    private @Nullable MemorySegment validity() {
        return chunks.stream().allMatch(chunk -> chunk.validity() == null) ? null : bits(Chunk::validity);
    }

    /// Neighbouring chunks share a byte, so this stays on one thread. A missing bitmap is all ones.
    private MemorySegment bits(Function<Chunk, @Nullable MemorySegment> bitmap) {
        Block out = memory.allocate(Layout.BIT.bytes(length));
        for (int i = 0; i < starts.length; i++) {
            Chunk chunk = chunks.get(i);
            if (bitmap.apply(chunk) instanceof MemorySegment from) {
                Bitmaps.copy(from, chunk.offset(), chunk.length(), out.segment(), starts[i]);
            } else {
                Bitmaps.set(out.segment(), starts[i], chunk.length());
            }
        }
        return out.share(Layout.BIT.bytes(length));
    }

    /// Copies one buffer of each chunk, and lets `adjust` change the copy while it is in the cache.
    private MemorySegment buffer(
            Layout layout, Function<Chunk, MemorySegment> source, BiConsumer<Chunk, MemorySegment> adjust) {
        Block out = memory.allocate(layout.bytes(length));
        tasks.run(starts.length, i -> {
            Chunk chunk = chunks.get(i);
            long bytes = layout.bytes(chunk.length());
            adjust.accept(
                    chunk,
                    out.segment()
                            .asSlice(layout.bytes(starts[i]), bytes)
                            .copyFrom(source.apply(chunk).asSlice(layout.bytes(chunk.offset()), bytes)));
        });
        return out.share(layout.bytes(length));
    }

    private Chunk views() {
        List<MemorySegment> text = new ArrayList<>();
        Map<List<MemorySegment>, Integer> firstBuffers = new HashMap<>();
        for (Chunk chunk : chunks) {
            if (firstBuffers.putIfAbsent(chunk.text(), text.size()) == null) {
                text.addAll(chunk.text());
            }
        }
        MemorySegment views = buffer(Layout.VIEW, Chunk::values, (chunk, copy) -> {
            int shift = chunk.text().isEmpty() ? 0 : requireNonNull(firstBuffers.get(chunk.text()));
            for (int row = 0; shift > 0 && row < chunk.length(); row++) {
                int isLong = Layout.longMask(copy.getAtIndex(JAVA_INT_UNALIGNED, 4L * row));
                copy.setAtIndex(
                        JAVA_INT_UNALIGNED,
                        4L * row + 2,
                        copy.getAtIndex(JAVA_INT_UNALIGNED, 4L * row + 2) + (shift & isLong));
            }
        });
        return new Chunk(0, length, validity(), views, List.copyOf(text), null);
    }

    private Chunk lists(DataType element) {
        if (NestedColumns.wastes(type, chunks)) {
            return copy(type, chunks, memory);
        }
        List<Chunk> children = chunks.stream().map(Chunk::elements).distinct().toList();
        Chunk elements = of(element, children, memory, tasks);
        Map<Chunk, Integer> shifts = new HashMap<>();
        int next = 0;
        for (Chunk child : children) {
            shifts.put(child, next);
            next += child.length();
        }
        MemorySegment offsets = buffer(Layout.INT, Chunk::values, (chunk, copy) -> {
            int shift = requireNonNull(shifts.get(chunk.elements()));
            for (int row = 0; shift > 0 && row < chunk.length(); row++) {
                copy.setAtIndex(JAVA_INT_UNALIGNED, row, copy.getAtIndex(JAVA_INT_UNALIGNED, row) + shift);
            }
        });
        return Chunk.ofLists(
                length,
                validity(),
                offsets,
                buffer(Layout.INT, chunk -> requireNonNull(chunk.sizes()), (_, _) -> {}),
                elements);
    }

    private Chunk structs(List<DataType> fields) {
        return Chunk.ofStructs(
                length,
                validity(),
                IntStream.range(0, fields.size())
                        .mapToObj(i -> of(
                                fields.get(i),
                                chunks.stream().map(chunk -> chunk.field(i)).toList(),
                                memory,
                                tasks))
                        .toList());
    }

    /// Dictionaries that are small beside the rows are merged. Larger ones are decoded for strings, and for a
    /// dictionary type are put end to end, unless they dwarf the rows.
    private Chunk encoded() {
        List<Codebook> codebooks = new Column(type, chunks).codebooks();
        long entries = codebooks.stream().mapToLong(Codebook::size).sum();
        boolean allEncoded = chunks.stream().allMatch(chunk -> chunk.codebook() != null);
        if (allEncoded && codebooks.size() == 1) {
            return flat(buffer(Layout.INT, Chunk::values, (_, _) -> {}), codebooks.getFirst());
        }
        if (allEncoded && entries <= length / ROWS_PER_MERGED_ENTRY) {
            return recoded(JointCodebook.merging(codebooks, memory));
        }
        if (type instanceof DataType.Dictionary) {
            return allEncoded && entries <= 2L * length
                    ? recoded(JointCodebook.appending(codebooks, memory))
                    : copy(type, chunks, memory);
        }
        Chunk[] plain = chunks.toArray(Chunk[]::new);
        tasks.run(
                plain.length,
                i -> plain[i] = plain[i].codebook() == null ? plain[i] : copy(type, List.of(plain[i]), memory));
        return of(type, List.of(plain), memory, tasks);
    }

    private Chunk recoded(JointCodebook joint) {
        return flat(buffer(Layout.INT, Chunk::values, joint::recode), joint.codebook());
    }
}
