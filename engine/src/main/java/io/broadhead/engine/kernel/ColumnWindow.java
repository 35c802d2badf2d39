package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Loads;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One thread's view of some rows of a flat column, wherever its chunks end. Nothing is read until it is asked
/// for.
final class ColumnWindow {
    private final Column column;
    private final Layout layout;
    private final Vec values;
    private final MemoryBudget memory;
    private final long[] bits = new long[Batch.MAX_ROWS / Long.SIZE];
    private final byte[] validity = new byte[Batch.MAX_ROWS];
    private final byte[] flags = new byte[Batch.MAX_ROWS];
    private final Map<Binding.Part, Object> loaded = new EnumMap<>(Binding.Part.class);
    private @Nullable MemorySegment joined;
    private int first;
    private long start;
    private int count;

    ColumnWindow(Column column, MemoryBudget memory) {
        this.column = column;
        this.layout = Layout.of(column.type());
        this.values = new Vec(column.type(), layout == Layout.LONG ? 1 : Batch.MAX_ROWS);
        this.memory = memory;
        memory.reserve(values.heapBytes() + validity.length + flags.length);
    }

    void moveTo(long row, int rows) {
        start = row;
        count = rows;
        first = row >= column.start(first) && row < column.start(first + 1) ? first : column.chunkOf(row);
        loaded.clear();
    }

    /// What a kernel reads, for at most a batch of rows.
    Object array(Binding.Part part) {
        if (!loaded.containsKey(part)) {
            switch (part) {
                case VALIDITY -> loaded.put(part, unpacked(true, validity));
                case FLAGS -> loaded.put(part, unpacked(false, flags));
                case IN_PLACE, BUFFERS -> {
                    Chunk strings = layout == Layout.VIEW ? asChunk() : null;
                    loaded.put(
                            Binding.Part.IN_PLACE,
                            strings == null ? stored() : strings.values().asSlice(layout.bytes(strings.offset())));
                    loaded.put(Binding.Part.BUFFERS, strings == null ? List.of() : strings.text());
                }
                case INTS, LONGS, HIGHS, BYTES -> {
                    if (layout == Layout.VIEW) {
                        asChunk().load(0, null, count, values);
                    } else {
                        Loads.fixed(stored(), 0, null, count, values);
                    }
                    loaded.put(Binding.Part.BYTES, values.bytes());
                    loaded.put(Binding.Part.INTS, values.ints());
                    loaded.put(Binding.Part.LONGS, values.longs());
                    loaded.put(Binding.Part.HIGHS, values.highs());
                }
            }
        }
        return requireNonNull(loaded.get(part));
    }

    private byte[] unpacked(boolean ofValidity, byte[] marks) {
        readBits(ofValidity, bits);
        Bitmaps.unpack(bits, marks);
        return marks;
    }

    /// Copies the rows' validity, or their Boolean values.
    void readBits(boolean ofValidity, long[] out) {
        forEachPiece((chunk, at, rows, done) ->
                Bitmaps.read(ofValidity ? chunk.validity() : chunk.values(), at, rows, out, done));
    }

    /// The rows' values side by side off the heap, copied only if they do not lie so already.
    private MemorySegment stored() {
        Chunk chunk = column.chunks().get(first);
        if (start + count <= column.start(first + 1) && chunk.values().isNative()) {
            return chunk.values()
                    .asSlice(layout.bytes(chunk.offset() + start - column.start(first)), layout.bytes(count));
        }
        MemorySegment copy =
                joined == null ? memory.allocate(layout.bytes(Batch.MAX_ROWS)).segment() : joined;
        joined = copy;
        forEachPiece((piece, at, rows, done) ->
                MemorySegment.copy(piece.values(), layout.bytes(at), copy, layout.bytes(done), layout.bytes(rows)));
        return copy;
    }

    /// Views mean something only beside their chunk's buffers.
    private Chunk asChunk() {
        return start + count <= column.start(first + 1)
                ? column.chunks().get(first).slice((int) (start - column.start(first)), count)
                : column.slice(start, count).contiguous(memory);
    }

    private interface Piece {
        /// Takes `rows` rows from the position `at` in a chunk's buffers, which `done` rows come before.
        void accept(Chunk chunk, long at, int rows, int done);
    }

    private void forEachPiece(Piece piece) {
        for (int done = 0, index = first; done < count; index++) {
            Chunk chunk = column.chunks().get(index);
            int skipped = (int) (start + done - column.start(index));
            int rows = Math.min(count - done, chunk.length() - skipped);
            piece.accept(chunk, (long) chunk.offset() + skipped, rows, done);
            done += rows;
        }
    }
}
