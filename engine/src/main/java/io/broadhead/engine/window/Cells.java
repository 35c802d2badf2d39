package io.broadhead.engine.window;

import io.broadhead.engine.schedule.Context;
import java.util.Arrays;

/// A batch of consecutive indices of one piece: what a kernel is told about each, and what it answers.
final class Cells {
    /// The index at which each one's partition starts, and that at which it ends. They may lie outside the
    /// piece.
    final int[] starts;
    final int[] ends;

    /// Each one's window is the indices from `lows` up to `highs`, of which `counts` hold a value.
    final int[] lows;
    final int[] highs;
    final int[] counts;

    /// The results: a number's words, or the index of the value that is picked.
    final long[] words;
    final long[] upperWords;
    final boolean[] nulls;

    int first;
    int size;

    Cells(int capacity) {
        starts = new int[capacity];
        ends = new int[capacity];
        lows = new int[capacity];
        highs = new int[capacity];
        counts = new int[capacity];
        words = new long[capacity];
        upperWords = new long[capacity];
        nulls = new boolean[capacity];
    }

    /// Puts every batch of a piece through a kernel, starting each with no result null.
    void sweep(Piece piece, Context context, Kernel kernel) {
        for (int position = piece.from(); position < piece.to(); position += size) {
            context.checkCancelled();
            moveTo(piece, position);
            kernel.fill(this);
        }
    }

    private void moveTo(Piece piece, int position) {
        first = position - piece.base();
        size = Math.min(piece.to() - position, words.length);
        int[] bounds = piece.sequence().starts();
        for (int i = 0, partition = piece.sequence().partitionAt(position); i < size; partition++) {
            int start = bounds[partition] - piece.base();
            int end = bounds[partition + 1] - piece.base();
            for (int last = Math.min(size, end - first); i < last; i++) {
                starts[i] = start;
                ends[i] = end;
            }
        }
        Arrays.fill(nulls, 0, size, false);
    }

    void setDouble(int cell, double value) {
        words[cell] = Double.doubleToRawLongBits(value);
    }
}
