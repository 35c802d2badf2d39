package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Terms and what is done with their values, fused into one pass over a batch. Workers share it.
///
/// It is compiled on demand for the columns that turn out to have nulls, and first in its narrow form. A batch goes on
/// in the wide form from the first row that needs it.
public final class Kernel {

    private final Schema input;
    private final Schema used;
    private final List<Term> terms;
    private final List<Term> cutTerms;
    private final List<Cut> cuts;
    private final List<DataType> inputTypes;
    private final boolean raises;
    private final boolean measuresInputs;
    private final Function<Lowering, List<Effect>> effects;
    private final Map<Variant, Program> programs = new ConcurrentHashMap<>();

    /// A kernel over batches of `input` that raises where one of `terms` fails. The effects may read no other
    /// column than they do.
    ///
    /// @param measuresInputs whether dropping overflow checks repays the pass that first finds how large values are
    public Kernel(Schema input, List<Term> terms, Function<Lowering, List<Effect>> effects, boolean measuresInputs) {
        this(input, terms, effects, measuresInputs, true);
    }

    /// Unless it `raises`, it serves a [Cut]: failures are left to the effects, and dictionaries to the cut.
    Kernel(
            Schema input,
            List<Term> terms,
            Function<Lowering, List<Effect>> effects,
            boolean measuresInputs,
            boolean raises) {
        this.raises = raises;
        this.measuresInputs = measuresInputs;
        this.input = input;
        this.terms = terms;
        this.effects = effects;
        List<Term> leaves = Cut.leaves(terms, raises);
        this.used = input.select(leaves.stream()
                .filter(Term.Column.class::isInstance)
                .flatMap(column -> column.columns().stream())
                .distinct()
                .toList());
        this.cutTerms = Cut.among(leaves);
        this.cuts = cutTerms.stream()
                .map(term -> new Cut(input, term, raises && EntryResults.suits(term)))
                .toList();
        this.inputTypes = Stream.concat(
                        used.dtypes().stream(),
                        cutTerms.stream().flatMap(term -> Stream.of(term.type(), DataType.BOOLEAN)))
                .toList();
    }

    public KernelRunner newRunner(MemoryBudget memory) {
        int[] positions = IntStream.concat(
                        used.names().stream().mapToInt(input::indexOf),
                        IntStream.range(input.size(), input.size() + 2 * cuts.size()))
                .toArray();
        return new KernelRunner(this, positions, inputTypes, new CutBatch(input.size(), cuts, memory), memory);
    }

    boolean isCut(Term term) {
        return cutTerms.contains(term);
    }

    /// The input that holds a cut's values. The next one holds its failures.
    int inputOf(Term cut) {
        return used.size() + 2 * cutTerms.indexOf(cut);
    }

    Program program(Variant variant) {
        return programs.computeIfAbsent(variant, this::compile);
    }

    private Program compile(Variant variant) {
        Graph graph = variant.wide() ? Graph.wide() : Graph.narrow();
        Lowering lowering = new Lowering(
                graph,
                column -> {
                    int index = used.indexOf(column.name());
                    return input(
                            graph,
                            index,
                            column.type(),
                            variant.nullable().get(index),
                            variant.inPlace().get(index));
                },
                this::isCut,
                cut -> {
                    int index = inputOf(cut);
                    Value value = Value.input(
                            graph, index, cut.type(), variant.nullable().get(index));
                    return cut.canFail() && variant.nullable().get(index + 1)
                            ? value.failingIf(graph.not(graph.input(index + 1, Op.Input.VALIDITY, Lane.BOOL)), null)
                            : value;
                });
        List<Effect> lowered = effects.apply(lowering);
        Op failed = Op.FALSE;
        for (Term term : raises ? terms : List.<Term>of()) {
            failed = graph.or(failed, lowering.lower(term).failed());
        }
        return ProgramBuilder.build(inputTypes, variant, graph.or(graph.needsWide(), failed), lowered);
    }

    /// The row's value in a column, whose nulls hold zeros.
    static Value input(Graph graph, int index, DataType type, boolean nullable, boolean inPlace) {
        Value value = Value.input(graph, index, type, nullable);
        if (inPlace && Layout.of(type) == Layout.VIEW) {
            ViewShortcuts.offer(graph, index, value);
        }
        if (value.word().kind() instanceof Op.Input && value.word().lane() != Lane.BYTES) {
            value.words().forEach(word -> graph.assumeZeroUnless(value.valid(), word));
        }
        return value;
    }

    List<Term> terms() {
        return terms;
    }

    /// Why the first of some terms that fails at a row does so.
    String diagnose(List<Term> suspects, Batch batch, CutBatch computed, int row) {
        Graph graph = Graph.wide();
        Lowering lowering = new Lowering(
                graph,
                column -> Value.of(
                        graph,
                        Scalar.of(
                                column.type(),
                                batch.column(input.indexOf(column.name())).get(row))),
                this::isCut,
                cut -> computed.cut(cutTerms.indexOf(cut)).at(row, graph));
        return suspects.stream()
                .map(term -> lowering.lower(term).cause())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    boolean measuresInputs() {
        return measuresInputs;
    }
}
