package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.PageBuffer;
import java.util.HashMap;
import java.util.Map;

/// The arrays that one worker's columns share. Those that are read one after another use the same vectors, so a wide
/// table costs no more of them than a narrow one.
public final class Scratch {
    /// How many [#views] there are.
    static final int VIEWS = 1024;

    private record Place(int position, DataType type) {}

    final NullSpreader spreader = new NullSpreader();
    final PageBuffer window;
    private final int batchRows;
    private final MemoryBudget memory;
    private final Map<Place, Pieces> vectors = new HashMap<>();
    private long[] views = {};
    private int[] picks = {};

    /// `batchRows` is the most that a batch has.
    public Scratch(int batchRows, MemoryBudget memory) {
        this.batchRows = batchRows;
        this.memory = memory;
        this.window = new PageBuffer(memory);
    }

    /// The vector of the column at a position among those that are open together.
    Pieces vector(int position, DataType type) {
        return vectors.computeIfAbsent(new Place(position, type), _ -> new Pieces(new Vec(type, batchRows), memory));
    }

    long[] views() {
        views = views.length == 0 ? new long[2 * VIEWS] : views;
        return views;
    }

    int[] picks() {
        picks = picks.length == 0 ? new int[batchRows] : picks;
        return picks;
    }
}
