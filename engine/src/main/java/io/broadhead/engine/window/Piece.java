package io.broadhead.engine.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One task's part of a sequence. It computes the positions from `from` up to `to`, and may read those from
/// `base` up to `end`.
///
/// Kernels count positions from `base`, and call them indices.
record Piece(Sequence sequence, int base, int from, int to, int end) {
    /// A partition is cut only into pieces this many times as long as what they must read twice.
    static final int OVERLAPS = 8;

    /// Cuts a sequence for a function that reads no further than `reach` positions from each.
    static List<Piece> cut(Sequence sequence, long reach) {
        int[] starts = sequence.starts();
        int length = sequence.pieceLength();
        boolean splits = reach <= sequence.size() / OVERLAPS;
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0, to; from < sequence.size(); from = to) {
            to = (int) Math.min(sequence.size(), (long) from + (splits ? Math.max(length, OVERLAPS * reach) : length));
            int last = starts[sequence.partitionAt(to - 1) + 1];
            to = splits ? to : last;
            int first = starts[sequence.partitionAt(from)];
            pieces.add(new Piece(
                    sequence, (int) Math.max(first, from - reach), from, to, to + (int) Math.min(last - to, reach)));
        }
        return pieces;
    }

    /// Cuts a sequence into pieces that read only their own positions, and part no run of ties.
    static List<Piece> cutBetweenTies(Sequence sequence) {
        boolean[] ties = sequence.ties();
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0, to; from < sequence.size(); from = to) {
            to = (int) Math.min(sequence.size(), (long) from + sequence.pieceLength());
            while (to < ties.length && ties[to]) {
                to++;
            }
            pieces.add(new Piece(sequence, from, from, to, to));
        }
        return pieces;
    }

    /// How many indices there are.
    int size() {
        return end - base;
    }

    int row(int index) {
        return sequence.row(base + index);
    }

    /// The rows at all indices, or null if they run from `base` on.
    int @Nullable [] rows() {
        return sequence.rows() instanceof int[] rows ? Arrays.copyOfRange(rows, base, end) : null;
    }
}
