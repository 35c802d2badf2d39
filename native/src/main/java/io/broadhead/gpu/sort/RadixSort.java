package io.broadhead.gpu.sort;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Picks;
import java.util.List;

/// A stable sort of rows by one digit after another, the least significant first. It dispatches `sort/radix.h`.
public final class RadixSort {
    /// The keys that one threadgroup sorts, `TILE_KEYS` in the kernels.
    static final int TILE_KEYS = 16 * Work.GROUP_SIZE;

    static final Shader KERNELS = Shader.file("sort/radix.h");
    private static final int MOST_DIGIT_BITS = 8;

    private final Work work;
    private final Count count;
    private final int tiles;

    /// Passes write to the two buffers of each pair in turn.
    private final List<Buffer> keyPair;

    private final List<Buffer> rowPair;
    private int passes;

    private RadixSort(Work work, Count count) {
        this.work = work;
        this.count = count;
        this.tiles = Math.ceilDiv(count.most(), TILE_KEYS);
        this.keyPair = List.of(work.allocateInts(count.most()), work.allocateInts(count.most()));
        this.rowPair = List.of(work.allocateInts(count.most()), work.allocateInts(count.most()));
    }

    /// The rows in the order of some keys. Only the bits in which rows differ cost passes, and finding those takes a
    /// round trip, so the result's count is settled.
    public static Picks order(Work work, List<SortKey> keys, Count rows) {
        return work.scoped(() -> {
            PackedKeys packed = PackedKeys.of(work, keys, rows);
            RadixSort sort = new RadixSort(work, Count.of(packed.rows()));
            for (PackedWord word : packed.words().reversed()) {
                word.write(work, sort.rows(), packed.rows(), sort.keys());
                sort.sortBy(sort.keys(), word.bits());
            }
            return sort.result();
        });
    }

    /// The rows in the order of unsigned 32-bit keys below `2^bits`, which are left as they are. It takes no round
    /// trip.
    public static Picks byInts(Work work, Buffer keys, int bits, Count rows) {
        return work.scoped(() -> {
            RadixSort sort = new RadixSort(work, rows);
            sort.sortBy(keys, bits);
            return sort.result();
        });
    }

    /// How many bits the numbers below a count need.
    public static int bitsBelow(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(count - 1, 0));
    }

    /// What the last pass wrote, and the next does not.
    private Buffer keys() {
        return keyPair.get(passes % 2);
    }

    /// The order so far, or [Buffer#NONE] if it is the rows' own.
    private Buffer rows() {
        return passes == 0 ? Buffer.NONE : rowPair.get(passes % 2);
    }

    private Picks result() {
        Buffer rows = passes == 0 ? Picks.range(work, count, 0, count.most()).rows() : rows();
        return new Picks(rows, count, false);
    }

    /// @param first a key for each place in the order so far
    private void sortBy(Buffer first, int bits) {
        for (int shift = 0, left = Math.ceilDiv(bits, MOST_DIGIT_BITS); left > 0; left--) {
            // Digits of like width have the longest runs, and so the widest writes.
            int width = Math.ceilDiv(bits - shift, left);
            Argument pass = Argument.struct(List.of(
                    shift == 0 ? first : keys(),
                    count,
                    Argument.word(tiles),
                    Argument.word(shift),
                    Argument.word(width)));
            Buffer unsorted = rows();
            passes++;
            Buffer sortedKeys = left == 1 ? Buffer.NONE : keys();
            var _ = work.scoped(() -> scatter(pass, width, unsorted, sortedKeys, rows()));
            shift += width;
        }
    }

    private Buffer scatter(Argument pass, int width, Buffer rows, Buffer sortedKeys, Buffer sortedRows) {
        long threads = (long) tiles * Work.GROUP_SIZE;
        Buffer starts = Buffer.NONE;
        if (tiles > 1) {
            starts = work.allocateInts(tiles << width);
            work.dispatch(KERNELS.kernel("count_digits"), threads, pass, starts);
            var _ = PrefixSums.inPlace(work, starts, Count.of(tiles << width));
        }
        work.dispatch(KERNELS.kernel("scatter_digits"), threads, pass, starts, rows, sortedKeys, sortedRows);
        return sortedRows;
    }
}
