package io.broadhead.gpu.sort;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.primitive.SharedRows;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Picks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Narrows rows down to few among which the first of a sort lie, by a radix select on each packed word of their keys
/// in turn. It dispatches `sort/select.h`.
final class TopRows {
    private static final Shader KERNELS = Shader.file("sort/select.h");
    private static final int DIGIT_BITS = 8;

    private final Work work;

    /// Rows that are certain to be among the first. Rows with equal keys lie in one list, in their order.
    private final List<Picks> certain = new ArrayList<>();

    /// The rows that tie so far with the last of the first, or null for all.
    private @Nullable Picks tied;

    private int tiedCount;

    /// How many of those are among the first.
    private int wanted;

    private TopRows(Work work, int rows, int wanted) {
        this.work = work;
        this.tiedCount = rows;
        this.wanted = wanted;
    }

    /// Whether selecting some of so many rows costs less than sorting them all.
    static boolean pays(long wanted, int rows) {
        return wanted > 0 && wanted < rows / 2 && rows > RadixSort.TILE_KEYS;
    }

    /// Rows whose stable sort starts with the same `top` rows as that of all.
    static Picks candidates(Work work, List<SortKey> keys, Count rows, int top) {
        return work.scoped(() -> {
            PackedKeys packed = PackedKeys.leading(work, keys, rows);
            TopRows selection = new TopRows(work, packed.rows(), top);
            for (PackedWord word : packed.words()) {
                if (!pays(selection.wanted, selection.tiedCount)) {
                    return selection.withTied(selection.tiedCount);
                }
                selection.narrow(word);
            }
            return selection.withTied(
                    packed.exact() ? Math.min(selection.wanted, selection.tiedCount) : selection.tiedCount);
        });
    }

    private void narrow(PackedWord word) {
        Buffer less = work.allocateBits(tiedCount);
        Buffer equal = work.allocateBits(tiedCount);
        var _ = work.scoped(() -> mark(word, less, equal));
        Picks before = Marks.list(work, less, Count.of(tiedCount));
        Picks level = Marks.list(work, equal, Count.of(tiedCount));
        certain.add(amongTied(before));
        wanted -= certain.getLast().count().most();
        tied = amongTied(level);
        tiedCount = tied.count().most();
    }

    /// Marks the tied rows whose word is less than that of the last wanted one, and those whose word is the same.
    private Buffer mark(PackedWord word, Buffer less, Buffer equal) {
        Buffer keys = work.allocateInts(tiedCount);
        word.write(work, tied == null ? Buffer.NONE : tied.rows(), tiedCount, keys);
        Buffer selection = work.words(0, wanted - 1L);
        Buffer counts = Fill.ints(work, 1 << DIGIT_BITS, 0);
        Argument count = Argument.word(tiedCount);
        int threads = SharedRows.threads(tiedCount);
        for (int shift = (word.bits() - 1) / DIGIT_BITS * DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
            work.dispatch(
                    KERNELS.kernel("count_next_digits"),
                    threads,
                    keys,
                    count,
                    Argument.word(threads),
                    Argument.word(shift),
                    selection,
                    counts);
            work.dispatch(KERNELS.kernel("choose_digit"), 1, counts, selection);
        }
        work.dispatch(KERNELS.kernel("mark_selected"), tiedCount, keys, count, selection, less, equal);
        return selection;
    }

    private Picks amongTied(Picks some) {
        return tied == null ? some.settled(work) : tied.then(work, some.settled(work));
    }

    /// The certain rows, and then the first of those that are tied.
    private Picks withTied(int count) {
        List<Picks> parts = new ArrayList<>(certain);
        parts.add(
                tied == null
                        ? Picks.range(work, Count.of(count), 0, count)
                        : new Picks(tied.rows(), Count.of(count), false));
        int total = parts.stream().mapToInt(part -> part.count().most()).sum();
        Buffer all = work.allocateInts(total);
        long at = 0;
        for (Picks part : parts) {
            int rows = part.count().most();
            Picks.copy(work, part.rows(), rows, 0, all.skip(at));
            at += (long) Integer.BYTES * rows;
        }
        return new Picks(all, Count.of(total), false);
    }
}
