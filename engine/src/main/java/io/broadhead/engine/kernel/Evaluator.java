package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes terms as vectors, all in one kernel. A term that is a bare column is passed on as it is, and loaded only if
/// it is asked for.
public final class Evaluator {
    /// Each computed term has three targets: its values, its high words and its validity.
    private static final int TARGETS = 3;

    private final List<Term> computed;
    private final Kernel kernel;

    /// For each term, its column in the input, or the complement of its index among the computed.
    private final int[] origins;

    public Evaluator(Schema input, List<Term> terms) {
        this.computed = terms.stream()
                .filter(term -> !(term instanceof Term.Column))
                .distinct()
                .toList();
        this.kernel = new Kernel(input, computed, this::stores, false);
        this.origins = terms.stream()
                .mapToInt(term ->
                        term instanceof Term.Column column ? input.indexOf(column.name()) : ~computed.indexOf(term))
                .toArray();
    }

    private List<Effect> stores(Lowering lowering) {
        Graph graph = lowering.graph();
        List<Effect> effects = new ArrayList<>();
        for (int i = 0; i < computed.size(); i++) {
            DataType type = computed.get(i).type();
            Value value = lowering.lower(computed.get(i));
            List<Op> words = value.words().stream()
                    .map(word -> word.lane() == Lane.BYTES
                            ? word
                            : graph.select(value.valid(), word, graph.zero(word.lane())))
                    .toList();
            if (Layout.of(type) == Layout.VIEW) {
                effects.add(new Effect.StoreText(words, TARGETS * i));
            } else {
                for (int word = 0; word < words.size(); word++) {
                    effects.add(new Effect.Store(words.get(word), Cell.of(type), TARGETS * i + word));
                }
            }
            if (!value.valid().isTrue()) {
                effects.add(new Effect.Store(value.valid(), Cell.MARK, TARGETS * i + 2));
            }
        }
        return effects;
    }

    /// How many terms there are.
    public int size() {
        return origins.length;
    }

    public Results newResults(MemoryBudget memory) {
        return new Results(memory);
    }

    /// One worker's values of the terms for its current batch.
    public final class Results {
        private final KernelRunner runner;
        private final MemoryBudget memory;
        private final Vec[] vectors;
        private final Object[] targets = new Object[TARGETS * computed.size()];
        private @Nullable Batch batch;

        private Results(MemoryBudget memory) {
            this.runner = kernel.newRunner(memory);
            this.memory = memory;
            this.vectors =
                    computed.stream().map(term -> new Vec(term.type(), 1)).toArray(Vec[]::new);
        }

        /// Moves to a batch, which must stay as it is while the values are in use.
        ///
        /// @throws RowFailure at the first row where a term fails
        public void compute(Batch rows) {
            batch = rows;
            if (vectors.length == 0) {
                return;
            }
            int count = rows.size();
            for (int i = 0; i < vectors.length; i++) {
                Vec vec = vectors[i];
                if (vec.capacity() < count) {
                    long before = vec.heapBytes();
                    vec.ensureCapacity(Math.min(Batch.MAX_ROWS, 2 * count));
                    memory.reserve(vec.heapBytes() - before);
                }
                vec.clearText();
                byte[] valid = vec.allowNulls();
                Arrays.fill(valid, 0, count, (byte) 1);
                targets[TARGETS * i] =
                        vec.layout() == Layout.VIEW ? vec : vec.layout().inInts() ? vec.ints() : vec.longs();
                targets[TARGETS * i + 1] = vec.highs();
                targets[TARGETS * i + 2] = valid;
            }
            runner.run(rows, targets);
            for (Vec vec : vectors) {
                if (Bitmaps.count(vec.allowNulls(), count) == count) {
                    vec.noNulls();
                }
            }
        }

        public Vec get(int term) {
            int origin = origins[term];
            return origin >= 0 ? requireNonNull(batch).column(origin) : vectors[~origin];
        }
    }
}
