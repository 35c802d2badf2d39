package io.broadhead.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import java.lang.foreign.MemorySegment;
import java.util.List;

/// The bodies that [ViewShortcuts] calls. A view's `head` holds a string's first four bytes above its length. Its
/// `tail` holds the other bytes of a short string, and else an offset above the index of a buffer.
///
/// A result is decided by comparing an `int` with 0, which is the one form that the JIT never makes a branch.
final class Views {
    private Views() {}

    public static long length(long head) {
        return (int) head;
    }

    /// Whether a view is that of a short literal, in the bits that the literal fills.
    public static boolean equal(
            long head, long literalHead, long headBits, long tail, long literalTail, long tailBits) {
        long differences = ((head ^ literalHead) & headBits) | ((tail ^ literalTail) & tailBits);
        return (int) (differences | differences >>> Integer.SIZE) == 0;
    }

    /// Whether a string is as long as a literal, and starts with its first four bytes.
    public static boolean startsWith(long head, long literalHead, long headBits) {
        int tooShort = ((int) head - (int) literalHead) >>> 31;
        return ((int) (((head ^ literalHead) & headBits) >>> Integer.SIZE) | tooShort) == 0;
    }

    /// Whether a string that `starts` so has the literal's other bytes too.
    public static boolean goesOnAs(boolean starts, long head, long tail, Object buffers, byte[] literal, int count) {
        if (!starts) {
            return false;
        }
        int length = (int) head;
        if (length <= Layout.INLINE_BYTES) {
            return holds(tail, literal, Integer.BYTES, count);
        }
        MemorySegment text = (MemorySegment) ((List<?>) buffers).get((int) tail);
        for (int at = Integer.BYTES; at < count; at += Long.BYTES) {
            int from = Math.min(at, length - Long.BYTES);
            long word = text.get(JAVA_LONG_UNALIGNED, (tail >>> Integer.SIZE) + from) >>> (Byte.SIZE * (at - from));
            if (!holds(word, literal, at, count)) {
                return false;
            }
        }
        return true;
    }

    /// Whether a word starts with the bytes of a literal from `at` up to `end`, as far as it goes.
    private static boolean holds(long word, byte[] literal, int at, int end) {
        return (word & ByteRanges.lowBytes(end - at)) == ByteRanges.word(literal, at, end - at);
    }
}
