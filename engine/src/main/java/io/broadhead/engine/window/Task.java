package io.broadhead.engine.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Table;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some of a window function's results, and the part of its sequence from which they come.
///
/// @param writes the results; for a function with one for each row, it is `reads`
/// @param spans if not null, the window of each result
record Task(Piece reads, Piece writes, @Nullable Spans spans) {
    /// The tasks of a function that has a result for each row.
    static List<Task> forRows(Table table, Sequence sequence, Window.Call call) {
        List<Piece> pieces = call.op() instanceof WindowOp.Rank rank
                        && rank != WindowOp.Rank.DENSE
                        && rank != WindowOp.Rank.ORDINAL
                ? Piece.cutBetweenTies(sequence)
                : call.op() instanceof WindowOp.Rolling rolling && rolling.frame() instanceof Frame.Period period
                        ? TimeCuts.of(
                                sequence, period, table.column(call.operands().getLast()))
                        : Piece.cut(sequence, Kernels.reach(call.op()));
        return pieces.stream().map(piece -> new Task(piece, piece, null)).toList();
    }

    /// The tasks of one that has a result for each of some windows, which start in order.
    static List<Task> forSpans(Sequence sequence, Spans spans) {
        Sequence results = Sequence.plain(spans.count());
        List<Task> tasks = new ArrayList<>();
        for (int from = 0, to = 0; from < spans.count(); from = to) {
            int base = spans.lows()[from];
            int end = spans.highs()[from];
            long length = Math.max(sequence.pieceLength(), (long) Piece.OVERLAPS * (end - base));
            for (; to < spans.count() && spans.lows()[to] - base < length; to++) {
                end = Math.max(end, spans.highs()[to]);
            }
            tasks.add(
                    new Task(new Piece(sequence, base, base, end, end), new Piece(results, from, from, to, to), spans));
        }
        return tasks;
    }

    /// The kernel that gives each result its window from `spans`.
    Kernel listedFrames() {
        Spans listed = requireNonNull(spans);
        return cells -> {
            for (int i = 0, id = writes.base() + cells.first; i < cells.size; i++, id++) {
                cells.lows[i] = listed.lows()[id] - reads.base();
                cells.highs[i] = listed.highs()[id] - reads.base();
            }
        };
    }

    /// Bundles tasks that start at nearby rows. A thread that runs a bundle finds in its cache the rows that one
    /// partition's task has passed over and the next one's reads.
    static List<List<Task>> bundled(List<Task> tasks) {
        List<List<Task>> bundles = new ArrayList<>();
        long positions = Long.MAX_VALUE;
        for (Task task : tasks.stream()
                .sorted(Comparator.comparingInt(task -> task.reads.sequence().row(task.reads.from())))
                .toList()) {
            if (positions >= Sequence.cachedRows()) {
                bundles.add(new ArrayList<>());
                positions = 0;
            }
            bundles.getLast().add(task);
            positions += task.reads.to() - task.reads.from();
        }
        return bundles;
    }
}
