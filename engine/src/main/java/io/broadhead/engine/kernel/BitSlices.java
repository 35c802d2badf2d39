package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.scalar.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/// The Boolean operations of a [Sweep] that run on 64 rows at a time: the logic above its bitmaps of values and of
/// validity. Any other Boolean that they need is left to the kernel, as marks.
final class BitSlices {
    /// Logic that lies deeper is left to the kernel, which bounds the stack.
    private static final int MOST_DEPTH = 32;

    /// Each operation, after its operands.
    private final List<Op> order = new ArrayList<>();

    private final Map<Op, Integer> places = new HashMap<>();
    private final Map<Op, Boolean> sliced = new HashMap<>();
    private final List<Op> marked = new ArrayList<>();

    /// Asks for a Boolean's words, and gives their place in a [Worker].
    int add(Op op) {
        if (!places.containsKey(op)) {
            if (isSliced(op, 0)) {
                op.operands().forEach(this::add);
            } else {
                marked.add(op);
            }
            places.put(op, order.size());
            order.add(op);
        }
        return requireNonNull(places.get(op));
    }

    private boolean isSliced(Op op, int depth) {
        if (!sliced.containsKey(op)) {
            boolean found = op.kind() instanceof Op.Constant || op.kind() instanceof Op.Input;
            if (op.kind() instanceof Op.Logic && depth < MOST_DEPTH) {
                for (Op operand : op.operands()) {
                    found |= isSliced(operand, depth + 1);
                }
            }
            sliced.put(op, found);
        }
        return requireNonNull(sliced.get(op));
    }

    /// The Booleans that the kernel has to store.
    List<Op> marked() {
        return marked;
    }

    /// One thread's words for up to `rows` rows.
    Worker newWorker(List<ColumnWindow> inputs, int rows, MemoryBudget memory) {
        memory.reserve((long) rows * marked.size() + (long) rows / Byte.SIZE * order.size());
        return new Worker(inputs, rows);
    }

    final class Worker {
        private final long[][] words;
        private final byte[][] marks;
        private final List<IntConsumer> steps = new ArrayList<>();

        private Worker(List<ColumnWindow> inputs, int rows) {
            this.words = new long[order.size()][Math.ceilDiv(rows, Long.SIZE)];
            this.marks = new byte[marked.size()][rows];
            for (int i = 0; i < words.length; i++) {
                Op op = order.get(i);
                long[] out = words[i];
                if (marked.contains(op)) {
                    byte[] stored = marks[marked.indexOf(op)];
                    steps.add(_ -> Bitmaps.pack(stored, out));
                } else if (op.kind() instanceof Op.Input(int column, int word)) {
                    steps.add(_ -> inputs.get(column).readBits(word == Op.Input.VALIDITY, out));
                } else if (op.kind() instanceof Op.Logic logic) {
                    long[] a = words[add(op.operands().getFirst())];
                    long[] b = words[add(op.operands().getLast())];
                    steps.add(count -> combine(logic, a, b, out, count));
                } else {
                    Arrays.fill(out, op.isTrue() ? -1 : 0);
                }
            }
        }

        /// Where the kernel stores one of the [BitSlices#marked] Booleans.
        byte[] marks(int index) {
            return marks[index];
        }

        /// Computes the words of the rows in the windows, once the kernel has run. Later bits are left open.
        void compute(int rows) {
            for (IntConsumer step : steps) {
                step.accept(Math.ceilDiv(rows, Long.SIZE));
            }
        }

        long[] words(int place) {
            return words[place];
        }
    }

    private static void combine(Op.Logic logic, long[] a, long[] b, long[] out, int count) {
        // By De Morgan's laws, one loop serves all three.
        long flipIn = logic == Op.Logic.OR ? -1 : 0;
        long flipOut = logic == Op.Logic.AND ? 0 : -1;
        for (int i = 0; i < count; i++) {
            out[i] = ((a[i] ^ flipIn) & (b[i] ^ flipIn)) ^ flipOut;
        }
    }
}
