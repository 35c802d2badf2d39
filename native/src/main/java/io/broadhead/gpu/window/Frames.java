package io.broadhead.gpu.window;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.lazy.step.Frame;

/// The window of each result, as `Frames` in `window/frames.h`.
///
/// @param reach how far from each position its window lies, unless the windows are listed
/// @param listed a span of positions for each result, or [Buffer#NONE]
record Frames(Runs partitions, Frame.Rows reach, Buffer listed, Count count) implements Argument {
    static Frames of(Arrangement rows, Frame.Rows reach) {
        return new Frames(rows.partitions(), reach, Buffer.NONE, rows.count());
    }

    static Frames listed(Arrangement rows, Buffer spans, Count count) {
        return new Frames(rows.partitions(), new Frame.Rows(0, 0), spans, count);
    }

    /// Whether each window reaches from its partition's start to its own position.
    boolean areRunning() {
        return reach.equals(Frame.Rows.RUNNING);
    }

    /// No window has more positions than this.
    int widest() {
        int rows = partitions.rows().most();
        return listed.isPresent() ? rows : Math.clamp(1L + reach.before() + reach.after(), 0, rows);
    }

    @Override
    public void writeTo(Words words) {
        partitions.writeTo(words);
        words.word(reach.before());
        words.word(reach.after());
        words.address(listed);
        count.writeTo(words);
    }
}
