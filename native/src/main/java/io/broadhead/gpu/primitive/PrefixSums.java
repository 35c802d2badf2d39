package io.broadhead.gpu.primitive;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;

/// Dispatches `prefix_sums.h`.
public final class PrefixSums {
    private static final Shader KERNELS = Shader.file("prefix_sums.h");
    private static final int RUN_WORDS = 8;

    private PrefixSums() {}

    /// Replaces each unsigned 32-bit word with the sum of those before it, which wraps.
    ///
    /// @return a 64-bit word with the exact total, which can serve as a [Count#exact] where it is known to fit
    public static Buffer inPlace(Work work, Buffer words, Count count) {
        int runs = Math.ceilDiv(count.most(), RUN_WORDS);
        int tileCount = Math.ceilDiv(runs, Work.GROUP_SIZE);
        Buffer total = work.words(0);
        return work.scoped(() -> {
            Buffer tiles = tileCount > 1 ? work.allocateLongs(tileCount) : Buffer.NONE;
            if (tiles.isPresent()) {
                work.dispatch(KERNELS.kernel("sum_tiles"), runs, words, count, tiles);
                work.dispatch(KERNELS.kernel("scan_tiles"), 1, tiles, Argument.word(tileCount), total);
            }
            work.dispatch(KERNELS.kernel("scan_words"), runs, words, count, tiles, total);
            return total;
        });
    }

    /// The same, and reads the total, which takes a round trip.
    public static long settled(Work work, Buffer words, Count count) {
        return work.readLongs(inPlace(work, words, count), 1)[0];
    }
}
