package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Stores;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One result of a [Sweep]: the buffers of its only chunk, of which each thread writes its own words.
final class SweptColumn {
    private final DataType type;
    private final Layout layout;
    private final int rows;
    private final int holdsAt;
    private final int validAt;
    private final List<Op> stored;
    private final Block values;
    private final @Nullable Block validity;

    SweptColumn(DataType type, Value value, int rows, Graph graph, BitSlices slices, MemoryBudget memory) {
        this.type = type;
        this.layout = Layout.of(type);
        this.rows = rows;
        this.holdsAt = layout == Layout.BIT ? slices.add(value.holds(graph)) : -1;
        this.validAt = value.valid().isTrue() ? -1 : slices.add(value.valid());
        this.stored = layout == Layout.BIT ? List.of() : value.words();
        this.values = memory.allocate(layout.bytes(rows));
        this.validity = validAt < 0 ? null : memory.allocate(Layout.BIT.bytes(rows));
    }

    /// Adds what has the kernel write this column's words, each to the target of its own index.
    void addStores(List<Effect> effects) {
        for (Op word : stored) {
            effects.add(new Effect.Store(word, Cell.of(type), effects.size()));
        }
    }

    /// A vector for one thread's kernel to write to, whose arrays are added to its targets.
    Vec newVector(List<Object> targets, MemoryBudget memory) {
        Vec vec = new Vec(type, stored.isEmpty() ? 1 : Batch.MAX_ROWS);
        memory.reserve(vec.heapBytes());
        targets.addAll(
                List.of(layout.inInts() ? vec.ints() : vec.longs(), vec.highs()).subList(0, stored.size()));
        return vec;
    }

    /// Writes `count` rows from `start`, which is a multiple of 64.
    void write(Vec computed, BitSlices.Worker slices, int start, int count) {
        if (validity != null) {
            Bitmaps.write(slices.words(validAt), count, validity.segment(), start);
        }
        if (layout == Layout.BIT) {
            Bitmaps.write(slices.words(holdsAt), count, values.segment(), start);
            return;
        }
        if (validity != null) {
            computed.zeroUnless(slices.words(validAt), count);
        }
        Stores.fixed(computed, count, layout, values.segment(), start);
    }

    Column finish() {
        MemorySegment valid = validity == null ? null : validity.share(Layout.BIT.bytes(rows));
        return new Column(type, List.of(new Chunk(0, rows, valid, values.share(layout.bytes(rows)), List.of(), null)));
    }
}
