package io.broadhead.gpu.window;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.function.Consumer;

/// Some of the positions, as `Marked` in `window/marked.h`.
///
/// @param bits [Buffer#NONE] if they are all
/// @param before how many marks come before each word of the bits
/// @param listed the marked positions, if they have been [listed][#withList]
record Marked(Buffer bits, Buffer before, Buffer listed, Count count) implements Argument {
    static Marked all(Count rows) {
        return new Marked(Buffer.NONE, Buffer.NONE, Buffer.NONE, rows);
    }

    /// Counts the bits that a kernel sets.
    static Marked by(Work work, Count rows, Consumer<Buffer> marking) {
        Buffer bits = work.allocateBits(rows.most());
        marking.accept(bits);
        return of(work, rows, bits);
    }

    static Marked of(Work work, Count rows, Buffer bits) {
        Marks.Counted counted = Marks.count(work, bits, rows);
        return new Marked(bits, counted.before(), Buffer.NONE, counted.total());
    }

    /// The same marks, for a kernel that calls `nth_mark`.
    Marked withList(Work work, Count rows) {
        return bits.isPresent()
                ? new Marked(
                        bits,
                        before,
                        Marks.list(work, new Marks.Counted(bits, before, count), rows)
                                .rows(),
                        count)
                : this;
    }

    @Override
    public void writeTo(Words words) {
        words.address(bits);
        words.address(before);
        words.address(listed);
        count.writeTo(words);
    }
}
