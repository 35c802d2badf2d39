package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import java.util.Arrays;

/// Compares two vectors row by row, in the order of one sort key.
final class KeyComparison {
    private final SortWords words;
    private final long[] leftWords = new long[Batch.MAX_ROWS];
    private final long[] rightWords = new long[Batch.MAX_ROWS];

    KeyComparison(SortWords words) {
        this.words = words;
    }

    /// Sets each of `signs` that is 0 to -1 where the left row sorts first, and to 1 where the right one does.
    void breakTies(Vec left, Vec right, int count, int[] signs) {
        if (left.validity() != null || right.validity() != null) {
            byWords(left, right, count, SortWords.NULLS, signs);
        }
        if (left.layout() == Layout.VIEW) {
            byText(left, right, count, signs);
            return;
        }
        byWords(left, right, count, 0, signs);
        if (left.layout() == Layout.WIDE) {
            byWords(left, right, count, 1, signs);
        }
    }

    private void byWords(Vec left, Vec right, int count, int depth, int[] signs) {
        words.write(left, count, depth, leftWords, 0);
        words.write(right, count, depth, rightWords, 0);
        for (int i = 0; i < count; i++) {
            signs[i] = signs[i] == 0 ? Long.compare(leftWords[i], rightWords[i]) : signs[i];
        }
    }

    private void byText(Vec left, Vec right, int count, int[] signs) {
        int direction = words.order().descending() ? -1 : 1;
        for (int i = 0; i < count; i++) {
            if (signs[i] == 0) {
                signs[i] = direction
                        * Integer.signum(compare(left.bytes(), left.spanAt(i), right.bytes(), right.spanAt(i)));
            }
        }
    }

    private static int compare(byte[] a, long aSpan, byte[] b, long bSpan) {
        return Arrays.compareUnsigned(
                a,
                Vec.offset(aSpan),
                Vec.offset(aSpan) + Vec.length(aSpan),
                b,
                Vec.offset(bSpan),
                Vec.offset(bSpan) + Vec.length(bSpan));
    }
}
