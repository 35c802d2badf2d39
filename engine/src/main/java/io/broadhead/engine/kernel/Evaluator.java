package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.nested.VectorBody;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Computes terms as vectors, all in one kernel. A term that is a bare column is passed on as it is, and
/// loaded only if it is asked for.
public final class Evaluator {
    /// Each computed term has four targets: its values, its high words, its validity and its deferred failures.
    private static final int TARGETS = 4;

    private final List<Term> computed;
    private final boolean defers;
    private final Kernel kernel;

    /// For each term, its column in the input, or the complement of its index among the computed.
    private final int[] origins;

    public Evaluator(Schema input, List<Term> terms) {
        this(input, terms, false);
    }

    private Evaluator(Schema input, List<Term> terms, boolean defers) {
        this.computed = terms.stream()
                .filter(term -> !(term instanceof Term.Column))
                .distinct()
                .toList();
        this.defers = defers;
        this.kernel = new Kernel(input, computed, this::stores, false, !defers);
        this.origins = terms.stream()
                .mapToInt(term ->
                        term instanceof Term.Column column ? input.indexOf(column.name()) : ~computed.indexOf(term))
                .toArray();
    }

    /// An evaluator that never raises. A row that fails is null, and [Results#reportFailures] tells of it.
    static Evaluator deferringFailures(Schema input, List<Term> terms) {
        return new Evaluator(input, terms, true);
    }

    private List<Effect> stores(Lowering lowering) {
        Graph graph = lowering.graph();
        List<Effect> effects = new ArrayList<>();
        for (int i = 0; i < computed.size(); i++) {
            Value value = lowering.lower(computed.get(i));
            Op failed = defers ? value.failed() : Op.FALSE;
            if (!failed.isFalse()) {
                effects.add(new Effect.Store(failed, Cell.MARK, TARGETS * i + 3));
            }
            if (!kernel.isCut(computed.get(i))) {
                store(
                        storedType(i),
                        value.words(),
                        graph.and(value.valid(), graph.not(failed)),
                        TARGETS * i,
                        graph,
                        effects);
            }
        }
        return effects;
    }

    /// The kernel writes only which input holds a list or a struct.
    private DataType storedType(int index) {
        DataType type = computed.get(index).type();
        return type.decoded() instanceof DataType.Nested ? DataType.INT32 : type;
    }

    private static void store(DataType type, List<Op> value, Op valid, int target, Graph graph, List<Effect> effects) {
        List<Op> words = value.stream()
                .map(word -> word.lane() == Lane.BYTES ? word : graph.select(valid, word, graph.zero(word.lane())))
                .toList();
        if (Layout.of(type) == Layout.VIEW) {
            effects.add(new Effect.StoreText(words, target));
        } else {
            for (int word = 0; word < words.size(); word++) {
                effects.add(new Effect.Store(words.get(word), Cell.of(type), target + word));
            }
        }
        if (!valid.isTrue()) {
            effects.add(new Effect.Store(valid, Cell.MARK, target + 2));
        }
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
        private final Vec[] written = new Vec[computed.size()];
        private final Vec[] vectors = new Vec[computed.size()];
        private final @Nullable Choice[] choices = new Choice[computed.size()];
        private final @Nullable TextBuffer[] texts = new TextBuffer[computed.size()];
        private final byte[][] failures = new byte[computed.size()][0];
        private final Object[] targets = new Object[TARGETS * computed.size()];
        private @Nullable Batch batch;

        private Results(MemoryBudget memory) {
            this.runner = kernel.newRunner(memory);
            this.memory = memory;
            for (int i = 0; i < written.length; i++) {
                DataType type = computed.get(i).type();
                written[i] = new Vec(storedType(i), 1);
                texts[i] = written[i].layout() == Layout.VIEW ? new TextBuffer(memory) : null;
                choices[i] = type.decoded() instanceof DataType.Nested ? new Choice(type) : null;
            }
        }

        /// Moves to a batch, which must stay as it is while the values are in use.
        ///
        /// @throws RowFailure at the first row where a term fails
        public void compute(Batch rows) {
            batch = rows;
            if (written.length == 0) {
                return;
            }
            for (int i = 0; i < written.length; i++) {
                prepare(i, rows.size());
            }
            runner.run(rows, targets);
            for (int i = 0; i < written.length; i++) {
                vectors[i] = kernel.isCut(computed.get(i)) ? runner.valuesOf(computed.get(i)) : finish(i, rows.size());
            }
        }

        private void prepare(int index, int count) {
            Vec vec = written[index];
            if (vec.capacity() < count) {
                long before = vec.heapBytes();
                vec.ensureCapacity(Math.min(Batch.MAX_ROWS, 2 * count));
                memory.reserve(vec.heapBytes() - before);
            }
            byte[] valid = vec.allowNulls();
            Arrays.fill(valid, 0, count, (byte) 1);
            if (defers) {
                failures[index] = failures[index].length < count ? new byte[vec.capacity()] : failures[index];
                Arrays.fill(failures[index], (byte) 0);
            }
            if (texts[index] instanceof TextBuffer text) {
                text.clear(vec.longs());
                targets[TARGETS * index] = text;
            } else {
                targets[TARGETS * index] = vec.layout().inInts() ? vec.ints() : vec.longs();
            }
            targets[TARGETS * index + 1] = vec.highs();
            targets[TARGETS * index + 2] = valid;
            targets[TARGETS * index + 3] = failures[index];
        }

        private Vec finish(int index, int count) {
            Vec vec = written[index];
            if (!Bitmaps.hasZero(vec.allowNulls(), count)) {
                vec.noNulls();
            }
            if (texts[index] instanceof TextBuffer text) {
                runner.lendText(text.results(), vec);
            }
            if (!(choices[index] instanceof Choice choice)) {
                return vec;
            }
            long before = choice.heapBytes();
            Vec chosen = choice.assemble(vec, count, runner::input);
            memory.reserve(choice.heapBytes() - before);
            return chosen;
        }

        public Vec get(int term) {
            int origin = origins[term];
            return origin >= 0 ? requireNonNull(batch).column(origin) : vectors[~origin];
        }

        /// Reports the rows of the current batch at which a term failed, if failures are deferred.
        void reportFailures(int term, VectorBody.Failures report) {
            int index = ~origins[term];
            int count = requireNonNull(batch).size();
            if (index >= 0 && Bitmaps.count(failures[index], count) > 0) {
                IntStream.range(0, count)
                        .filter(row -> failures[index][row] != 0)
                        .forEach(row -> report.fail(row, () -> runner.diagnose(List.of(computed.get(index)), row)));
            }
        }
    }
}
