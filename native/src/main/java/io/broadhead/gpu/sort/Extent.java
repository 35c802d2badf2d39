package io.broadhead.gpu.sort;

import io.broadhead.gpu.primitive.SharedRows;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.function.Supplier;

/// What the values of a [KeyWord] span, as unsigned numbers.
///
/// @param varying the bits in which some two of them differ
record Extent(KeyWord word, long least, long greatest, long varying) {
    private static final int WORDS = 4;

    /// Adds the dispatch that measures a word. The first result to be asked for runs all that wait.
    static Supplier<Extent> measure(Work work, KeyWord word, Count rows) {
        int threads = SharedRows.threads(rows.most());
        int groups = threads / Work.GROUP_SIZE;
        Buffer extents = work.allocateLongs((long) WORDS * groups);
        work.dispatch(KeyWord.KERNELS.kernel("measure_word"), threads, word, rows, Argument.word(threads), extents);
        return () -> joined(word, work.readLongs(extents, WORDS * groups));
    }

    private static Extent joined(KeyWord word, long[] extents) {
        long least = -1;
        long greatest = 0;
        long setInAny = 0;
        long setInAll = -1;
        for (int at = 0; at < extents.length; at += WORDS) {
            least = Long.compareUnsigned(extents[at], least) < 0 ? extents[at] : least;
            greatest = Long.compareUnsigned(extents[at + 1], greatest) > 0 ? extents[at + 1] : greatest;
            setInAny |= extents[at + 2];
            setInAll &= extents[at + 3];
        }
        return new Extent(word, least, greatest, setInAny & ~setInAll);
    }

    /// Whether it is that of the lengths of strings, of which some go on past their words.
    boolean cutsStrings() {
        return word.part() == KeyWord.Part.LENGTH
                && (word.key().order().descending() ? ~least : greatest) > KeyWord.TEXT_BYTES;
    }

    /// The fewer bits that keep the order: those that vary, as in text, or those of the distance from the least, as
    /// for numbers on both sides of zero.
    Field field() {
        long distance = (-1L >>> Long.numberOfLeadingZeros(greatest - least)) & -Long.lowestOneBit(varying);
        return Long.bitCount(distance) < Long.bitCount(varying)
                ? new Field(word, least, distance)
                : new Field(word, 0, varying);
    }
}
