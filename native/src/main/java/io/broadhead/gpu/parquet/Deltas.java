package io.broadhead.gpu.parquet;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.List;

/// Dispatches `parquet/deltas.h` on lists of values. A result has a word for each value and one more, or is
/// [Buffer#NONE] if there is no value.
final class Deltas {
    private static final Shader KERNELS = Shader.file("parquet/deltas.h");

    private Deltas() {}

    /// The running sums of integers, as a pointer to their low halves and one to their high halves, if they have any.
    static Argument sums(Work work, PageList values) {
        boolean wide = values.pages().anyMatch(page -> page.width() > Integer.BYTES);
        Buffer highs = wide ? work.allocateInts(values.rows() + 1L) : Buffer.NONE;
        Buffer lows = lowSums(work, values, false, highs);
        if (wide) {
            work.dispatch(KERNELS.kernel("carry_deltas"), values.rows(), lows, highs, Argument.word(values.rows()));
            var _ = scan(work, highs, values);
        }
        return Argument.struct(List.of(lows, highs));
    }

    /// The running sums that give the lengths of strings' prefixes.
    static Buffer prefixSums(Work work, PageList values) {
        return lowSums(work, values, true, Buffer.NONE);
    }

    /// The running sums of the lengths of strings, or of their suffixes.
    static Buffer offsets(Work work, PageList values) {
        if (values.rows() == 0) {
            return Buffer.NONE;
        }
        return work.scoped(() -> {
            Buffer sums = lowSums(work, values, false, Buffer.NONE);
            Buffer lengths = work.allocateInts(values.rows() + 1L);
            work.dispatch(KERNELS.kernel("list_lengths"), values.rows() + 1L, values, sums, lengths, work.failure());
            var _ = scan(work, lengths, values);
            return lengths;
        });
    }

    private static Buffer lowSums(Work work, PageList values, boolean ofPrefixes, Buffer highs) {
        if (values.rows() == 0) {
            return Buffer.NONE;
        }
        Buffer lows = work.allocateInts(values.rows() + 1L);
        work.dispatch(
                KERNELS.kernel("unpack_deltas"), values.rows() + 1L, values, Argument.flag(ofPrefixes), lows, highs);
        var _ = scan(work, lows, values);
        return lows;
    }

    /// Sums such words in place, and gives their 64-bit total.
    static Buffer scan(Work work, Buffer words, PageList values) {
        return PrefixSums.inPlace(work, words, Count.of(values.rows() + 1));
    }
}
