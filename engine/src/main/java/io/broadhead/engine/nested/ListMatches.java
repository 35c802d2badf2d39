package io.broadhead.engine.nested;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;

/// Looks for each row's value among the elements of its list.
///
/// It counts the matches before each element of a group. Where all rows seek one value that takes one loop, whatever
/// the lengths of the lists.
final class ListMatches {
    private final LoadedLists lists;
    private final ValueOrder sought;
    private int[] running = {};

    ListMatches(DataType element) {
        lists = new LoadedLists(element);
        sought = new ValueOrder(element);
    }

    /// Sets each row of `out` to the number of matches, or to whether there are any if it holds Booleans.
    void count(Vec source, Vec values, int count, Vec out) {
        boolean uniform = sought.load(values, count).isUniform();
        for (lists.start(source, count); lists.next(); ) {
            int[] before = tally(values, uniform);
            int[] starts = lists.starts();
            int[] flags = out.ints();
            long[] counts = out.longs();
            boolean any = out.layout() == Layout.BIT;
            for (int row = lists.firstRow(), end = lists.endRow(), previous = 0; row < end; row++) {
                int matches = before[starts[row + 1]] - previous;
                previous += matches;
                if (any) {
                    flags[row] = -matches >>> 31;
                } else {
                    counts[row] = matches;
                }
            }
        }
        out.addNulls(source, count);
    }

    VectorBody counting() {
        VectorBody body = (arguments, count, out, _) -> count(arguments[0], arguments[1], count, out);
        return body.holding(this::heapBytes);
    }

    /// Adds the positions of each row's matches to `picks`, as the lists of `out`.
    void find(Vec source, Vec values, int count, Picks picks, Vec out) {
        boolean uniform = sought.load(values, count).isUniform();
        for (lists.start(source, count); lists.next(); ) {
            int[] before = tally(values, uniform);
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                int start = lists.start(row);
                int first = picks.claim(lists.end(row) - start) - before[start];
                int[] positions = picks.positions();
                for (int i = start, shift = lists.shift(row); i < lists.end(row); i++) {
                    positions[first + before[i]] = i + shift;
                }
                picks.truncate(first + before[lists.end(row)]);
                picks.endList(out, row);
            }
        }
    }

    /// The matches before each element of the group, and then all of them.
    private int[] tally(Vec values, boolean uniform) {
        int size = lists.size();
        running = running.length <= size ? new int[size + size / 16 + 1] : running;
        if (uniform
                && values.layout() == Layout.VIEW
                && Vec.length(values.longs()[0]) <= Layout.INLINE_BYTES
                && lists.stored() instanceof MemorySegment views) {
            tallyViews(views, size, values.bytes(), values.longs()[0], running);
        } else if (uniform) {
            tally(lists.order(), 0, size, 0);
        } else {
            ValueOrder order = lists.order();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                tally(order, lists.start(row), lists.end(row), row);
            }
        }
        return running;
    }

    private void tally(ValueOrder order, int from, int to, int row) {
        int[] before = running;
        int matches = before[from];
        if (!order.hasNulls()
                && !sought.isNull(row)
                && order.words() instanceof long[] words
                && sought.words() instanceof long[] wanted) {
            for (int i = from; i < to; i++) {
                matches += isZero(words[i] ^ wanted[row]);
                before[i + 1] = matches;
            }
            return;
        }
        for (int i = from; i < to; i++) {
            matches += order.same(i, sought, row) ? 1 : 0;
            before[i + 1] = matches;
        }
    }

    /// A short string lies whole in its view, after its length, so no text is loaded.
    private static void tallyViews(MemorySegment views, int size, byte[] text, long span, int[] before) {
        int length = Vec.length(span);
        int rest = Math.max(length - Integer.BYTES, 0);
        long first = ByteRanges.word(text, Vec.offset(span), length - rest) << Integer.SIZE | length;
        long second = ByteRanges.word(text, Vec.offset(span) + Integer.BYTES, rest);
        long firstMask = -1L >>> (Byte.SIZE * (Integer.BYTES - length + rest));
        long secondMask = rest == 0 ? 0 : -1L >>> (Byte.SIZE * (Long.BYTES - rest));
        for (int i = 0, matches = 0; i < size; i++) {
            matches += isZero(((views.get(JAVA_LONG_UNALIGNED, 16L * i) ^ first) & firstMask)
                    | ((views.get(JAVA_LONG_UNALIGNED, 16L * i + 8) ^ second) & secondMask));
            before[i + 1] = matches;
        }
    }

    private static int isZero(long word) {
        return Long.numberOfLeadingZeros(word) >> 6;
    }

    long heapBytes() {
        return lists.heapBytes() + sought.heapBytes() + (long) Integer.BYTES * running.length;
    }
}
