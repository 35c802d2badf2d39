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
    private final int firstTarget;

    /// Whether the kernel writes to the buffer itself.
    private final boolean inPlace;

    private final Block values;
    private final @Nullable Block validity;

    /// Adds what it needs to the `slices`, and to the kernel's `effects`, whose targets are their own indices.
    SweptColumn(
            DataType type,
            Value value,
            int rows,
            Graph graph,
            BitSlices slices,
            List<Effect> effects,
            MemoryBudget memory) {
        this.type = type;
        this.layout = Layout.of(type);
        this.rows = rows;
        this.holdsAt = layout == Layout.BIT ? slices.add(value.holds(graph)) : -1;
        this.validAt = value.valid().isTrue() ? -1 : slices.add(value.valid());

        this.inPlace = layout == Layout.LONG;
        this.firstTarget = effects.size();
        for (Op word : layout == Layout.BIT ? List.<Op>of() : value.words()) {
            effects.add(new Effect.Store(word, inPlace ? Cell.IN_PLACE : Cell.of(type), effects.size()));
        }
        this.values = memory.allocate(layout.bytes(rows));
        this.validity = validAt < 0 ? null : memory.allocate(Layout.BIT.bytes(rows));
    }

    /// A vector for one thread's kernel to write to.
    Vec newVector(MemoryBudget memory) {
        Vec vec = new Vec(type, layout == Layout.BIT || inPlace ? 1 : Batch.MAX_ROWS);
        memory.reserve(vec.heapBytes());
        return vec;
    }

    /// Sets the kernel's targets for the rows from `start`.
    void aim(Object[] targets, Vec vec, int start) {
        if (inPlace) {
            targets[firstTarget] = values.segment().asSlice(layout.bytes(start));
        } else if (layout != Layout.BIT) {
            targets[firstTarget] = layout.inInts() ? vec.ints() : vec.longs();
        }
        if (layout == Layout.WIDE) {
            targets[firstTarget + 1] = vec.highs();
        }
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
        if (!inPlace) {
            Stores.fixed(computed, count, layout, values.segment(), start);
        }
        if (validity != null) {
            Stores.zeroUnless(slices.words(validAt), count, layout, values.segment(), start);
        }
    }

    Column finish() {
        MemorySegment valid = validity == null ? null : validity.share(Layout.BIT.bytes(rows));
        return new Column(type, List.of(new Chunk(0, rows, valid, values.share(layout.bytes(rows)), List.of(), null)));
    }
}
