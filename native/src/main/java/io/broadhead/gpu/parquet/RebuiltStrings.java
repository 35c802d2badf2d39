package io.broadhead.gpu.parquet;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.List;

/// Strings that were stored without their prefixes, and that `parquet/prefixes.h` has written out end to end.
///
/// @param offsets where each starts in `text`, and where the last ends
record RebuiltStrings(Buffer offsets, Buffer text, long bytes) implements Argument {
    private static final Shader KERNELS = Shader.file("parquet/prefixes.h");
    private static final int FAN_OUT = 16;

    /// It takes a round trip, for the size of the text.
    static RebuiltStrings of(Work work, PageList values) {
        return values.rows() == 0
                ? new RebuiltStrings(Buffer.NONE, Buffer.NONE, 0)
                : work.scoped(() -> rebuild(work, values));
    }

    private static RebuiltStrings rebuild(Work work, PageList values) {
        int count = values.rows();
        Buffer suffixOffsets = Deltas.offsets(work, values);
        Buffer prefixes = work.allocateInts(count);
        Buffer offsets = work.allocateInts(count + 1L);
        work.dispatch(
                KERNELS.kernel("measure_strings"),
                count + 1L,
                values,
                Deltas.prefixSums(work, values),
                suffixOffsets,
                prefixes,
                offsets,
                work.failure());
        // The read declines if a length is damaged, so the later kernels can trust them all.
        long bytes = work.readLongs(Deltas.scan(work, offsets, values), 1)[0];
        Buffer text = ColumnDecoder.allocateText(work, bytes);
        work.dispatch(
                KERNELS.kernel("rebuild_strings"),
                count,
                values,
                prefixes,
                links(work, prefixes, count),
                suffixOffsets,
                offsets,
                text);
        return new RebuiltStrings(offsets, text, bytes);
    }

    private static Buffer links(Work work, Buffer prefixes, int count) {
        List<Buffer> levels = new ArrayList<>(List.of(prefixes));
        for (int nodes = count / FAN_OUT; nodes > 0; nodes /= FAN_OUT) {
            Buffer level = work.allocateInts(nodes);
            work.dispatch(KERNELS.kernel("raise_level"), nodes, levels.getLast(), level, Argument.word(nodes));
            levels.add(level);
        }
        Buffer links = work.allocateInts(count);
        work.dispatch(KERNELS.kernel("link_strings"), count, Argument.array(levels), links, Argument.word(count));
        return links;
    }

    @Override
    public void writeTo(Words words) {
        words.address(offsets);
        words.address(text);
    }
}
