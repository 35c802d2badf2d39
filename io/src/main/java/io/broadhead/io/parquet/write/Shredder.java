package io.broadhead.io.parquet.write;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/// Turns rows into one leaf's levels and values. It follows the leaf's steps through a chunk's buffers a batch at a
/// time, and loads nothing but that leaf.
final class Shredder {
    /// Takes a leaf's entries in order. What it is given is valid only during the call.
    interface Receiver {
        /// Entries of a leaf in no list, each of which has a value.
        void addDefined(int count);

        void addLevels(int[] repetitions, int[] definitions, int count);

        /// The values of the entries that were added last. None is null.
        void addValues(Vec values, int count);
    }

    /// An entry whose definition level has fallen behind stands for a null or an empty list further out. Its position
    /// is still one that can be read, so that no loop needs to branch on it.
    private static final class Entries {
        final int[] positions;
        final int[] repetitions;
        final int[] definitions;
        int count;

        Entries(int capacity) {
            positions = new int[capacity];
            repetitions = new int[capacity];
            definitions = new int[capacity];
        }
    }

    private final WrittenLeaf leaf;
    private final Receiver receiver;
    private final Entries[] byDepth;
    private final byte[] marks;
    private final Vec values;

    Shredder(WrittenLeaf leaf, long rows, Receiver receiver) {
        int capacity = leaf.repetition() > 0 ? Batch.MAX_ROWS : (int) Math.min(rows, Batch.MAX_ROWS);
        this.leaf = leaf;
        this.receiver = receiver;
        this.byDepth = new Entries[leaf.repetition() + 1];
        Arrays.setAll(byDepth, _ -> new Entries(capacity));
        this.marks = new byte[capacity];
        this.values = new Vec(leaf.type(), capacity);
    }

    /// Shreds up to a batch of rows.
    void shred(Chunk chunk, int start, int count) {
        if (leaf.steps().size() == 1 && chunk.validity() == null && !holdsOnlyNulls()) {
            receiver.addDefined(count);
            receiver.addValues(chunk.load(start, null, count, values), count);
            return;
        }
        Entries rows = byDepth[0];
        System.arraycopy(Vec.firstRows(count), 0, rows.positions, 0, count);
        Arrays.fill(rows.definitions, 0, count, 0);
        rows.count = count;
        follow(0, chunk.slice(start, count), 0, 0);
    }

    private boolean holdsOnlyNulls() {
        return values.type() instanceof DataType.Nothing;
    }

    /// @param depth how many lists lie around the chunk
    /// @param reached the definition level of the entries that have a row in it
    private void follow(int index, Chunk chunk, int depth, int reached) {
        WrittenLeaf.Step step = leaf.steps().get(index);
        Entries entries = byDepth[depth];
        boolean last = index == leaf.steps().size() - 1;
        markValid(chunk, entries, last && holdsOnlyNulls());
        int defined = reached;
        if (step.optional()) {
            define(entries, defined++);
        } else {
            checkDefined(entries, reached);
        }
        if (last) {
            emit(chunk, entries, defined);
        } else if (step.repeated()) {
            expand(index, chunk, depth, defined);
        } else {
            follow(index + 1, chunk.children().get(step.child()).slice(chunk.offset(), chunk.length()), depth, defined);
        }
    }

    private void markValid(Chunk chunk, Entries entries, boolean none) {
        MemorySegment validity = chunk.validity();
        if (validity == null || none || chunk.length() == 0) {
            Arrays.fill(marks, 0, entries.count, none ? 0 : (byte) 1);
        } else {
            Bitmaps.unpack(
                    validity, chunk.offset(), entries == byDepth[0] ? null : entries.positions, entries.count, marks);
        }
    }

    private void define(Entries entries, int reached) {
        int[] definitions = entries.definitions;
        for (int i = 0; i < entries.count; i++) {
            definitions[i] += marks[i] & isAt(definitions[i], reached);
        }
    }

    /// 1 or 0, for a level that is not above `reached`.
    private static int isAt(int definition, int reached) {
        return (reached - 1 - definition) >>> 31;
    }

    private void checkDefined(Entries entries, int reached) {
        for (int i = 0; i < entries.count; i++) {
            if (entries.definitions[i] == reached && marks[i] == 0) {
                throw leaf.refusal("a map with a null key, which Parquet does not allow");
            }
        }
    }

    /// Replaces each list by its elements, and follows them whenever they fill a batch.
    private void expand(int index, Chunk lists, int depth, int defined) {
        Entries outer = byDepth[depth];
        Entries inner = byDepth[depth + 1];
        Chunk elements = lists.children().getFirst();
        MemorySegment sizes = requireNonNull(lists.sizes());
        int filled = 0;
        for (int i = 0; i < outer.count; i++) {
            long row = (long) lists.offset() + outer.positions[i];
            int size = outer.definitions[i] == defined ? sizes.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, row) : 0;
            int first = size == 0 ? 0 : lists.values().getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, row);
            int definition = size == 0 ? outer.definitions[i] : defined + 1;
            int repetition = outer.repetitions[i];
            for (int element = 0; element < Math.max(size, 1); element++) {
                if (filled == Batch.MAX_ROWS) {
                    inner.count = filled;
                    follow(index + 1, elements, depth + 1, defined + 1);
                    filled = 0;
                }
                inner.positions[filled] = first + element;
                inner.repetitions[filled] = repetition;
                inner.definitions[filled++] = definition;
                repetition = depth + 1;
            }
        }
        inner.count = filled;
        follow(index + 1, elements, depth + 1, defined + 1);
    }

    private void emit(Chunk chunk, Entries entries, int defined) {
        receiver.addLevels(entries.repetitions, entries.definitions, entries.count);
        int[] positions = entries.positions;
        int count = 0;
        for (int i = 0; i < entries.count; i++) {
            positions[count] = positions[i];
            count += isAt(entries.definitions[i], defined);
        }
        if (count > 0) {
            Chunk present =
                    new Chunk(chunk.offset(), chunk.length(), null, chunk.values(), chunk.text(), chunk.codebook());
            boolean run = isRun(positions, count);
            receiver.addValues(present.load(run ? positions[0] : 0, run ? null : positions, count, values), count);
        }
    }

    private static boolean isRun(int[] positions, int count) {
        int next = 1;
        while (next < count && positions[next] == positions[0] + next) {
            next++;
        }
        return next == count;
    }
}
