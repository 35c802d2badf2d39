package io.broadhead.gpu.window;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.NewColumn;
import java.util.ArrayList;
import java.util.List;

/// A program that defines an associative state and includes `window/fold.h`, whose kernels this dispatches.
record Fold(Shader shader, int stateBytes) {
    private static final int SCAN_BITS = 3;
    private static final int TREE_BITS = 2;

    /// States that each fold `2^bits` positions, as `Level` in the kernels.
    private record Level(Buffer nodes, int bits) implements Argument {
        static final Level POSITIONS = new Level(Buffer.NONE, 0);

        @Override
        public void writeTo(Words words) {
            words.address(nodes);
            words.word(bits);
        }
    }

    /// Writes the result of each window.
    ///
    /// @param inputs the program's `Fold`
    /// @param results with no validity they are picks
    void run(Work work, Argument inputs, Sampled windows, NewColumn results) {
        Argument out = Argument.struct(List.of(
                new NewColumn(results.layout(), results.values(), Buffer.NONE), results.validity(), work.failure()));
        var _ = work.scoped(() -> {
            if (windows.frames().areRunning()) {
                scan(work, inputs, windows, out);
            } else {
                query(work, inputs, windows, out);
            }
            return Buffer.NONE;
        });
    }

    private void scan(Work work, Argument inputs, Sampled windows, Argument out) {
        Runs partitions = windows.frames().partitions();
        List<Level> levels = levels(work, inputs, partitions, SCAN_BITS, windows.most());
        Buffer carries = Buffer.NONE;
        for (Level level : levels.subList(1, levels.size()).reversed()) {
            work.dispatch(
                    shader.kernel("carry_level"),
                    nodes(partitions, level.bits + SCAN_BITS),
                    inputs,
                    partitions,
                    carries,
                    level);
            carries = level.nodes;
        }
        work.dispatch(shader.kernel("finish_scan"), nodes(partitions, SCAN_BITS), inputs, windows, carries, out);
    }

    private void query(Work work, Argument inputs, Sampled windows, Argument out) {
        Frames frames = windows.frames();
        List<Level> levels = levels(work, inputs, frames.partitions(), TREE_BITS, frames.widest());
        work.dispatch(
                shader.kernel("fold_windows"),
                windows.most(),
                inputs,
                windows,
                Argument.array(levels),
                Argument.word(levels.size() - 1L),
                out);
    }

    /// The levels from the positions up to one at which the widest window has no more nodes than a parent would.
    private List<Level> levels(Work work, Argument inputs, Runs partitions, int step, int widest) {
        List<Level> levels = new ArrayList<>(List.of(Level.POSITIONS));
        for (int bits = step; 1L << bits < widest; bits += step) {
            long nodes = nodes(partitions, bits);
            Level level = new Level(work.allocate(nodes * stateBytes), bits);
            work.dispatch(shader.kernel("fold_level"), nodes, inputs, partitions, levels.getLast(), level);
            levels.add(level);
        }
        return levels;
    }

    private static long nodes(Runs partitions, int bits) {
        return Math.ceilDiv(partitions.rows().most(), 1L << bits);
    }
}
