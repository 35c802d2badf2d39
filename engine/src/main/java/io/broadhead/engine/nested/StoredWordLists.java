package io.broadhead.engine.nested;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Supplier;

/// Reduces [StoredLists] of signed 64-bit values that have no nulls.
///
/// A short list takes no loop, so the processor reads ahead into the next lists while it waits for this one.
final class StoredWordLists {
    private static final int FOUR = 4 * Long.BYTES;

    /// While the top halves of a list's values add up to less than this, its total fits in a word.
    private static final long SAFE_TOPS = 1L << 30;

    private static final int SAMPLED_LISTS = 256;

    private StoredWordLists() {}

    static Optional<Supplier<StoredLists.Reader>> of(Column lists, Term.Apply call, StoredLists.Reader reader) {
        DataType element = Layout.children(lists.type()).getFirst().decoded();
        return Layout.of(element) == Layout.LONG
                        && element.equals(call.type().decoded())
                        && !element.equals(DataType.UINT64)
                        && !(element instanceof DataType.Floating)
                        && lists.chunks().stream()
                                .map(Chunk::elements)
                                .allMatch(chunk -> chunk.validity() == null && chunk.codebook() == null)
                ? Optional.of(() -> reader)
                : Optional.empty();
    }

    /// Whether the first lists are mostly as long as the one before, so that branches on their lengths are foreseen.
    /// Others are added sooner by [RunningSums].
    static boolean seemRegular(Column lists) {
        Chunk first = lists.chunks().getFirst();
        MemorySegment sizes = StoredLists.sizes(first);
        int count = Math.min(first.length(), SAMPLED_LISTS);
        int changes = 0;
        for (int row = 1; row < count; row++) {
            changes +=
                    sizes.getAtIndex(JAVA_INT_UNALIGNED, row) == sizes.getAtIndex(JAVA_INT_UNALIGNED, row - 1) ? 0 : 1;
        }
        return changes <= count / 2;
    }

    static boolean sums(Chunk lists, MemorySegment out, byte[] marks) {
        MemorySegment words = StoredLists.values(lists.elements(), Layout.LONG);
        MemorySegment offsets = StoredLists.values(lists, Layout.INT);
        MemorySegment sizes = StoredLists.sizes(lists);
        long seen = 0;
        for (int row = 0, count = lists.length(); row < count; row++) {
            int size = sizes.getAtIndex(JAVA_INT_UNALIGNED, row);
            long at = (long) Long.BYTES * offsets.getAtIndex(JAVA_INT_UNALIGNED, row);
            long sum = 0;
            long tops = SAFE_TOPS;
            if ((size & 1) != 0) {
                sum = word(words, at);
                tops += sum >> 32;
                at += 8;
            }
            if ((size & 2) != 0) {
                long a = word(words, at);
                long b = word(words, at + 8);
                sum += a + b;
                tops += (a >> 32) + (b >> 32);
                at += 16;
            }
            if ((size & 4) != 0) {
                long a = word(words, at);
                long b = word(words, at + 8);
                long c = word(words, at + 16);
                long d = word(words, at + 24);
                sum += a + b + c + d;
                tops += (a >> 32) + (b >> 32) + (c >> 32) + (d >> 32);
                at += FOUR;
            }
            for (int i = 0; i < (size & -8); i++) {
                sum += word(words, at + 8L * i);
                tops += word(words, at + 8L * i) >> 32;
            }
            seen |= tops;
            out.setAtIndex(JAVA_LONG_UNALIGNED, row, sum);
            marks[row] = (byte) (-size >>> 31);
        }
        return seen >= 0 && seen < 2 * SAFE_TOPS;
    }

    static boolean least(Chunk lists, MemorySegment out, byte[] marks) {
        extremes(lists, 0, out, marks);
        return true;
    }

    static boolean greatest(Chunk lists, MemorySegment out, byte[] marks) {
        extremes(lists, -1, out, marks);
        return true;
    }

    private static void extremes(Chunk lists, long flip, MemorySegment out, byte[] marks) {
        MemorySegment words = StoredLists.values(lists.elements(), Layout.LONG);
        MemorySegment offsets = StoredLists.values(lists, Layout.INT);
        MemorySegment sizes = StoredLists.sizes(lists);
        for (int row = 0, count = lists.length(); row < count; row++) {
            int size = sizes.getAtIndex(JAVA_INT_UNALIGNED, row);
            long start = (long) Long.BYTES * offsets.getAtIndex(JAVA_INT_UNALIGNED, row);
            long end = start + (long) Long.BYTES * size;
            long least = flip;
            if (size >= 4) {
                least = Math.min(leastOfFour(words, start, flip), leastOfFour(words, end - FOUR, flip));
                for (long at = start + FOUR; at < end - FOUR; at += FOUR) {
                    least = Math.min(least, leastOfFour(words, at, flip));
                }
            } else if (size > 0) {
                least = Math.min(word(words, start) ^ flip, word(words, end - 8) ^ flip);
                least = Math.min(least, word(words, start + 8L * (size >> 1)) ^ flip);
            }
            out.setAtIndex(JAVA_LONG_UNALIGNED, row, least ^ flip);
            marks[row] = (byte) (-size >>> 31);
        }
    }

    private static long leastOfFour(MemorySegment words, long at, long flip) {
        return Math.min(
                Math.min(word(words, at) ^ flip, word(words, at + 8) ^ flip),
                Math.min(word(words, at + 16) ^ flip, word(words, at + 24) ^ flip));
    }

    private static long word(MemorySegment words, long at) {
        return words.get(JAVA_LONG_UNALIGNED, at);
    }
}
