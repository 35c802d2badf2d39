package io.broadhead.engine.window;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Vec;
import java.util.OptionalLong;

/// Reads the times at single positions of a sequence.
final class TimeProbe {
    private final Sequence sequence;
    private final Column times;
    private final Vec value;

    TimeProbe(Sequence sequence, Column times) {
        this.sequence = sequence;
        this.times = times;
        this.value = new Vec(times.type(), 1);
    }

    /// Nothing if the time is null.
    OptionalLong at(int position) {
        int row = sequence.row(position);
        int chunk = times.chunkOf(row);
        Vec loaded = times.chunks().get(chunk).load((int) (row - times.start(chunk)), null, 1, value);
        return loaded.isNull(0) ? OptionalLong.empty() : OptionalLong.of(loaded.word(0));
    }
}
