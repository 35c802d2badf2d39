package io.broadhead.gpu.window;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Windows in the order of their numbers, as `Listing` in `window/periods.h`.
///
/// @param anchors the position that stands for each, or null if that is its number
/// @param boundaries the start and the end of each, if they lie on a grid
record Listing(Frames frames, @Nullable Picks anchors, List<DeviceColumn> boundaries) implements Argument {
    /// The sum of some lengths, which it replaces with their offsets. It takes a round trip.
    static int total(Work work, Buffer lengths, Count count) {
        long total = PrefixSums.settled(work, lengths, count);
        DeviceTable.requireFew(total);
        return (int) total;
    }

    @Override
    public void writeTo(Words words) {
        words.address(frames.listed());
        words.address(anchors == null ? Buffer.NONE : anchors.rows());
        words.word(boundaries.isEmpty() ? 1 : 0);
        frames.count().writeTo(words);
    }
}
