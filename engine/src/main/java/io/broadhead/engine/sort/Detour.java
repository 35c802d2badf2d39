package io.broadhead.engine.sort;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/// Picks rows that are scattered over more than the cache holds, without a cache miss for each.
///
/// One block of the source after another is copied into the cache, and hands its values to the pieces of the result
/// that want them. Each piece, which also fits the cache, then puts its values in order.
final class Detour {
    private static final int PIECE_ROWS = 1 << 16;
    private static final int LEAST_BLOCK_BITS = 15;
    private static final int MOST_BLOCKS_BITS = 10;

    private final int length;
    private final int shift;
    private final int blocks;
    private final Context context;

    /// Each piece's rows in the order of their blocks, counted from the start of those.
    private final int[] byBlock;

    /// Where each row lies in its piece of [#byBlock].
    private final int[] places;

    /// For each piece, where each block's rows end in [#byBlock].
    private final List<int[]> ends;

    /// Plans for the first `count` of `rows`, among `length`.
    Detour(int[] rows, int count, int length, Context context) {
        this.length = length;
        this.shift = Math.max(LEAST_BLOCK_BITS, Extent.bitsOf(length) - MOST_BLOCKS_BITS);
        this.blocks = Math.ceilDiv(length, 1 << shift);
        this.context = context;
        int pieces = Math.ceilDiv(count, PIECE_ROWS);
        context.memory().reserve(Integer.BYTES * (2L * count + (long) pieces * blocks));
        this.byBlock = new int[count];
        this.places = new int[count];
        this.ends = context.map(pieces, piece -> sortByBlock(rows, piece(piece)));
    }

    Stripe piece(int index) {
        int from = index * PIECE_ROWS;
        return new Stripe(from, from + Math.min(PIECE_ROWS, places.length - from));
    }

    /// A [Gather#NULL] goes with the first block.
    private int[] sortByBlock(int[] rows, Stripe piece) {
        int[] next = new int[blocks];
        int from = piece.from();
        int to = piece.to();
        for (int i = from; i < to; i++) {
            next[Math.max(rows[i], 0) >> shift]++;
        }
        var _ = RadixPass.layOut(List.of(next), from);
        for (int i = from; i < to; i++) {
            int block = Math.max(rows[i], 0) >> shift;
            int at = next[block]++;
            byBlock[at] = rows[i] - (block << shift);
            places[i] = at - from;
        }
        return next;
    }

    /// The buffer of each piece.
    List<MemorySegment> pick(Slots source, MemoryBudget memory) {
        int width = source.width();
        List<Block> pieces = IntStream.range(0, ends.size())
                .mapToObj(piece -> memory.allocate(bytes(piece, width)))
                .toList();
        withCache(blocks, 1 << shift, width, (cache, block) -> {
            cache.fill(source.from(block << shift), Math.min(1 << shift, length - (block << shift)));
            for (int piece = 0; piece < pieces.size(); piece++) {
                int first = piece * PIECE_ROWS;
                int from = block == 0 ? first : ends.get(piece)[block - 1];
                cache.pick(
                        byBlock,
                        from,
                        ends.get(piece)[block],
                        new Slots(pieces.get(piece).segment(), width).from(from - first));
            }
        });
        withCache(pieces.size(), PIECE_ROWS, width, (cache, index) -> {
            Stripe piece = piece(index);
            Slots values = new Slots(pieces.get(index).segment(), width);
            cache.fill(values, piece.to() - piece.from());
            cache.pick(places, piece.from(), piece.to(), values);
        });
        return IntStream.range(0, pieces.size())
                .mapToObj(piece -> pieces.get(piece).share(bytes(piece, width)))
                .toList();
    }

    private long bytes(int piece, int width) {
        return (long) width * (piece(piece).to() - piece(piece).from());
    }

    /// Runs tasks in parallel, and gives each thread room of its own for some rows.
    private void withCache(int tasks, int rows, int width, ObjIntConsumer<Slots> work) {
        try (MemoryBudget scratch = context.memory().child()) {
            new Job(context, tasks).run(() -> {
                Slots cache = new Slots(scratch.allocate((long) width * rows).segment(), width);
                return task -> work.accept(cache, task);
            });
        }
    }
}
