package io.broadhead.engine.sort;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Picks the same rows from each of some columns of one length.
final class Route {
    private static final int CACHED_ROWS = 1 << 19;
    private static final int PROBES = 64;

    /// The processor fetches ahead along steps shorter than this.
    private static final int NEAR_ROWS = 32;

    private final int[] rows;
    private final int count;
    private final Context context;
    private final MemoryBudget scratch;

    private @Nullable Detour detour;

    /// Takes the first `count` of `rows`.
    Route(int[] rows, int count, Context context, MemoryBudget scratch) {
        this.rows = rows;
        this.count = count;
        this.context = context;
        this.scratch = scratch;
    }

    /// Strings are copied only where that lets go of most of their source.
    Gather.Part part(DataType type, Chunk values) {
        int width = Slots.width(type, values);
        if (width == 0 || count <= values.length() / 2) {
            return Gather.copying(new Column(type, List.of(values)), rows);
        }
        Slots source = Slots.of(values, width);
        if (values.length() <= CACHED_ROWS || !isScattered()) {
            return (from, to, memory) -> {
                long bytes = (long) width * (to - from);
                Block out = memory.allocate(bytes);
                source.pick(rows, from, to, new Slots(out.segment(), width));
                return new Column(type, List.of(chunk(values, new Stripe(from, to), out.share(bytes), memory)));
            };
        }
        Detour way = detour(values.length());
        List<MemorySegment> pieces = way.pick(source, context.memory());
        Column picked = new Column(
                type, context.map(pieces.size(), i -> chunk(values, way.piece(i), pieces.get(i), context.memory())));
        return (from, to, _) -> picked.slice(from, to - from);
    }

    private Detour detour(int length) {
        if (detour == null) {
            detour = new Detour(rows, count, length, context.with(scratch));
        }
        return detour;
    }

    private Chunk chunk(Chunk source, Stripe part, MemorySegment picked, MemoryBudget memory) {
        return new Chunk(
                0,
                part.to() - part.from(),
                validity(source, part.from(), part.to(), memory),
                picked,
                source.text(),
                source.codebook());
    }

    private @Nullable MemorySegment validity(Chunk source, int from, int to, MemoryBudget memory) {
        MemorySegment own = source.validity();
        int all = 0;
        for (int i = from; i < to; i++) {
            all |= rows[i];
        }
        if (own == null && all >= 0) {
            return null;
        }
        byte[] marks = new byte[to - from];
        for (int i = 0; i < marks.length; i++) {
            int row = rows[from + i];
            marks[i] =
                    (byte) (row == Gather.NULL ? 0 : own == null ? 1 : Bitmaps.get(own, (long) source.offset() + row));
        }
        Block bits = memory.allocate(Layout.BIT.bytes(marks.length));
        Bitmaps.pack(marks, marks.length, bits.segment(), 0);
        return bits.share(Layout.BIT.bytes(marks.length));
    }

    private boolean isScattered() {
        return IntStream.range(0, PROBES)
                        .map(probe -> (int) ((count - 1L) * probe / PROBES))
                        .filter(at -> rows[at] != Gather.NULL
                                && rows[at + 1] != Gather.NULL
                                && Math.abs(rows[at + 1] - rows[at]) >= NEAR_ROWS)
                        .count()
                > PROBES / 2;
    }
}
