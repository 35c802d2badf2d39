package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/// Terms and what is done with their values, fused into one pass over a batch. Workers share it.
///
/// It is compiled on demand for the columns that turn out to have nulls, and first for 64-bit arithmetic. A batch goes
/// on in the wide form from the first row that needs it.
public final class Kernel {

    private final Schema input;
    private final Schema used;
    private final List<Term> terms;
    private final boolean measuresInputs;
    private final Function<Lowering, List<Effect>> effects;
    private final Map<Variant, Program> programs = new ConcurrentHashMap<>();

    /// A kernel over batches of `input` that raises where one of `terms` fails. The effects may read no other
    /// column than they do.
    ///
    /// @param measuresInputs whether dropping overflow checks repays the pass that first finds how large values are
    public Kernel(Schema input, List<Term> terms, Function<Lowering, List<Effect>> effects, boolean measuresInputs) {
        this.measuresInputs = measuresInputs;
        this.input = input;
        this.used = input.select(terms.stream()
                .flatMap(term -> term.columns().stream())
                .distinct()
                .toList());
        this.terms = terms;
        this.effects = effects;
    }

    public KernelRunner newRunner(MemoryBudget memory) {
        return new KernelRunner(
                this, used.names().stream().mapToInt(input::indexOf).toArray(), used.dtypes(), memory);
    }

    Program program(Variant variant) {
        return programs.computeIfAbsent(variant, this::compile);
    }

    private Program compile(Variant variant) {
        Graph graph = variant.wide() ? Graph.wide() : Graph.narrow();
        Lowering lowering = new Lowering(graph, column -> {
            int index = used.indexOf(column.name());
            return Value.input(graph, index, column.type(), variant.nullable().get(index));
        });
        List<Effect> lowered = effects.apply(lowering);
        Op failed = Op.FALSE;
        for (Term term : terms) {
            failed = graph.or(failed, lowering.lower(term).failed());
        }
        return ProgramBuilder.build(used.dtypes(), variant, graph.or(graph.needsWide(), failed), lowered);
    }

    /// Why the wide program stopped at a row.
    String diagnose(Batch batch, int row) {
        return terms.stream()
                .map(term -> Lowering.forRow(
                                term,
                                column -> Scalar.of(
                                        column.type(),
                                        batch.column(input.indexOf(column.name()))
                                                .get(row)))
                        .cause())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    boolean measuresInputs() {
        return measuresInputs;
    }
}
