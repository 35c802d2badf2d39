package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.nested.VectorBodies;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.engine.query.ElementQuery;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.ElementPlan;
import io.broadhead.lazy.step.ElementTerm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A term that a kernel does not compute from a row's words: a function on vectors, a constant list or struct, or a
/// function of one string column, which may be encoded. It is computed for the whole batch before the kernel runs,
/// which reads its values and its failures as two more columns. So a row that fails here raises only if the kernel goes
/// on to use it.
final class Cut {
    private final Schema input;
    private final Term term;
    private final boolean perEntry;
    private final List<Term> operands;
    private final Evaluator arguments;

    /// Each operand's index among the `arguments`, or -1 for a constant, which is not computed for each batch.
    private final int[] places;

    private final boolean propagatesNulls;
    private final Function<MemoryBudget, VectorBody> bodies;

    /// A cut that is computed `perEntry` of a dictionary has no body, and is its own operand.
    Cut(Schema input, Term term, boolean perEntry) {
        this.input = input;
        this.term = term;
        this.perEntry = perEntry;
        this.operands = perEntry ? List.of(term) : term instanceof Term.Apply call ? call.arguments() : List.of();
        List<Term> computed =
                operands.stream().filter(operand -> !isFlatConstant(operand)).toList();
        this.arguments = Evaluator.deferringFailures(input, computed);
        this.places = operands.stream().mapToInt(computed::indexOf).toArray();
        this.propagatesNulls =
                term instanceof Term.Apply call && call.function().nulls() == ScalarFunction.Nulls.PROPAGATE;
        this.bodies = switch (term) {
            case Term.Apply _ when perEntry -> _ -> (_, _, _, _) -> {};
            case Term.Apply call when Casts.isCast(call.function()) -> new NestedCast(call)::newBody;
            case Term.Apply call
            when call.function().body() instanceof ElementTerm work -> new ElementKernel(work)::newBody;
            case Term.Apply call
            when call.function().body() instanceof ElementPlan work -> new ElementQuery(work)::newBody;
            case Term.Apply call -> memory -> VectorBodies.of(call, memory);
            default -> repeating(((Term.Constant) term).value());
        };
    }

    private static boolean isFlatConstant(Term term) {
        return term instanceof Term.Constant && !Layout.of(term.type()).isNested();
    }

    /// All the rows of a string share one span.
    private static Vec repeated(Scalar value, int count) {
        Vec one = new Vec(value.dtype(), 1);
        one.clearText();
        one.set(0, value.value());
        var _ = one.claimText(Texts.SLACK);
        return new Vec(value.dtype(), count).gather(one, new int[count], count);
    }

    private static Function<MemoryBudget, VectorBody> repeating(Scalar value) {
        Chunk stored =
                Column.ofBoxed(value.dtype(), 1, _ -> value.value()).chunks().getFirst();
        int[] firstRow = new int[Batch.MAX_ROWS];
        return _ -> (_, count, out, _) -> stored.load(0, firstRow, count, out);
    }

    /// The outermost cuts in some terms.
    static List<Term> find(List<Term> terms, boolean perEntry) {
        return among(leaves(terms, perEntry));
    }

    static List<Term> among(List<Term> leaves) {
        return leaves.stream().filter(leaf -> !(leaf instanceof Term.Column)).toList();
    }

    /// What a kernel for some terms reads: the outermost cuts, and the columns outside them.
    static List<Term> leaves(List<Term> terms, boolean perEntry) {
        Set<Term> seen = new HashSet<>();
        List<Term> leaves = new ArrayList<>();
        for (Deque<Term> pending = new ArrayDeque<>(terms); !pending.isEmpty(); ) {
            Term term = pending.pop();
            if (!seen.add(term)) {
                continue;
            }
            if (term instanceof Term.Column || Lowering.isOpaque(term) || (perEntry && EntryResults.suits(term))) {
                leaves.add(term);
            } else if (term instanceof Term.Apply apply) {
                pending.addAll(apply.arguments());
            }
        }
        return leaves;
    }

    Worker newWorker(MemoryBudget memory) {
        return new Worker(memory);
    }

    /// One worker's values and failures for its current batch.
    final class Worker {
        private final MemoryBudget memory;
        private final Evaluator.Results given;
        private final VectorBody body;
        private final Vec values = new Vec(term.type(), 1);
        private final Vec failed = new Vec(DataType.BOOLEAN, 1);
        private final Map<Integer, Supplier<String>> causes = new HashMap<>();
        private final @Nullable EntryResults entries;
        private final @Nullable Vec[] constants = new Vec[operands.size()];
        private Vec result = values;
        private long reserved;

        private Worker(MemoryBudget memory) {
            this.memory = memory;
            this.given = arguments.newResults(memory);
            this.body = bodies.apply(memory);
            this.entries = perEntry ? new EntryResults(input, term, given, memory) : null;
        }

        void compute(Batch batch) {
            int count = batch.size();
            values.ensureCapacity(count);
            causes.clear();
            result = values;
            if (entries == null) {
                apply(batch);
            } else if (!entries.lookUp(batch, values)) {
                given.compute(batch);
                given.reportFailures(0, causes::put);
                result = given.get(0);
            }
            failed.ensureCapacity(count);
            failed.noNulls();
            causes.keySet().forEach(failed::setNull);
            long held = values.heapBytes() + body.heapBytes();
            if (held > reserved) {
                memory.reserve(held - reserved);
                reserved = held;
            }
        }

        private void apply(Batch batch) {
            given.compute(batch);
            Vec[] vectors = new Vec[operands.size()];
            Arrays.setAll(vectors, i -> places[i] < 0 ? constant(i, batch.size()) : given.get(places[i]));
            values.clear();
            body.apply(vectors, batch.size(), values, causes::putIfAbsent);
            for (int i = 0; propagatesNulls && i < vectors.length; i++) {
                values.addNulls(vectors[i], batch.size());
                causes.keySet().removeIf(vectors[i]::isNull);
            }
            for (int i = arguments.size() - 1; i >= 0; i--) {
                given.reportFailures(i, causes::put);
            }
            causes.keySet().forEach(values::setNull);
        }

        private Vec constant(int operand, int count) {
            Vec vec = constants[operand];
            if (vec == null || vec.capacity() < count) {
                vec = repeated(
                        ((Term.Constant) operands.get(operand)).value(), Math.clamp(2L * count, 1, Batch.MAX_ROWS));
                constants[operand] = vec;
            }
            return vec;
        }

        Vec values() {
            return result;
        }

        /// Null at each row that failed, so that a kernel is compiled to look for failures only once there are some.
        Vec failed() {
            return failed;
        }

        /// What is known of the term at one row.
        Value at(int row, Graph graph) {
            Supplier<String> cause = causes.get(row);
            Value value = Value.of(graph, Scalar.of(term.type(), result.get(row)));
            return cause == null ? value : value.failingIf(Op.TRUE, cause.get());
        }
    }
}
