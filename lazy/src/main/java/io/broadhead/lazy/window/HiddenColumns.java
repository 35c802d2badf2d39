package io.broadhead.lazy.window;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/// The columns that some expressions need beside their input's, and the steps that add them.
///
/// Functions with the same partitions share a step where neither reads the other, so their keys are hashed
/// once.
public final class HiddenColumns {
    /// One [Window] step, and the terms that are computed for it.
    private static final class Layer {
        final List<Term> keys;
        final Map<Term, String> operands = new LinkedHashMap<>();
        final List<Step.Measure> measures = new ArrayList<>();
        final List<Window.Call> calls = new ArrayList<>();
        final List<String> keyNames = new ArrayList<>();

        Layer(List<Term> keys) {
            this.keys = keys;
        }
    }

    /// A window function of terms.
    record Request(
            WindowOp op,
            DataType type,
            List<Term> keys,
            List<Term> operands,
            List<Reduction.Key> order,
            boolean backwards) {}

    private record Total(List<Term> keys, Reduction reduction) {}

    private final Schema visible;
    private final Set<String> taken;
    private final List<Layer> layers = new ArrayList<>();
    private final Map<String, Integer> layerOfColumn = new HashMap<>();
    private final Map<Record, Term> known = new HashMap<>();
    private final Map<Term, String> named = new LinkedHashMap<>();
    private Step base;

    /// `visible` has those of the input's columns that expressions may name.
    public HiddenColumns(Step input, Schema visible) {
        this.visible = visible;
        this.taken = new HashSet<>(input.schema().names());
        this.base = input;
    }

    public Schema visible() {
        return visible;
    }

    /// A column of the input.
    Term column(String name) {
        return new Term.Column(name, visible.dtype(name));
    }

    Term series(ColumnLiteral column) {
        String name = fresh("series");
        base = new Step.Attach(base, name, column);
        return new Term.Column(name, column.dtype());
    }

    /// An aggregate of each row's partition.
    Term total(List<Term> keys, Reduction reduction) {
        return known.computeIfAbsent(
                new Total(keys, reduction),
                _ -> add(
                        keys,
                        reduction.terms(),
                        reduction.function().symbol(),
                        reduction.type(),
                        (layer, name) -> layer.measures.add(new Step.Measure(name, reduction))));
    }

    /// `label` says what the user wrote.
    Term window(Request request, String label) {
        List<Term> reads = Stream.concat(
                        request.operands.stream(), request.order.stream().map(Reduction.Key::term))
                .toList();
        return known.computeIfAbsent(
                request,
                _ -> add(
                        request.keys,
                        reads,
                        "window",
                        request.type,
                        (layer, name) -> layer.calls.add(new Window.Call(
                                name,
                                request.type,
                                request.op,
                                request.operands.stream()
                                        .map(term -> operand(layer, term))
                                        .toList(),
                                request.order.stream()
                                        .map(key -> new Step.Ordering(operand(layer, key.term()), key.order()))
                                        .toList(),
                                request.backwards,
                                label))));
    }

    private Term add(
            List<Term> keys, List<Term> reads, String preferredName, DataType type, BiConsumer<Layer, String> append) {
        int index = Stream.concat(keys.stream(), reads.stream())
                .flatMap(term -> term.columns().stream())
                .mapToInt(name -> layerOfColumn.getOrDefault(name, -1) + 1)
                .max()
                .orElse(0);
        while (index < layers.size() && !layers.get(index).keys.equals(keys)) {
            index++;
        }
        if (index == layers.size()) {
            Layer layer = new Layer(keys);
            keys.forEach(key -> layer.keyNames.add(operand(layer, Keys.canonical(key))));
            layers.add(layer);
        }
        String name = fresh(preferredName);
        append.accept(layers.get(index), name);
        layerOfColumn.put(name, index);
        return new Term.Column(name, type);
    }

    private String operand(Layer layer, Term term) {
        return nameIn(layer.operands, term);
    }

    /// The name of a column of [#step] that holds a term.
    public String name(Term term) {
        return nameIn(named, term);
    }

    private String nameIn(Map<Term, String> computed, Term term) {
        return term instanceof Term.Column column
                ? column.name()
                : computed.computeIfAbsent(term, _ -> fresh("operand"));
    }

    /// A name that no column has or will be given.
    public String fresh(String preferred) {
        String name = Output.freshName(preferred, taken);
        taken.add(name);
        return name;
    }

    /// The input with every column that has been asked for so far.
    public Step step() {
        Step step = base;
        for (Layer layer : layers) {
            step = new Window(
                    extended(step, layer.operands),
                    List.copyOf(layer.keyNames),
                    List.copyOf(layer.measures),
                    List.copyOf(layer.calls));
        }
        return extended(step, named);
    }

    private static Step extended(Step step, Map<Term, String> computed) {
        List<Output> outputs = new ArrayList<>(Output.all(step.schema()));
        computed.forEach((term, name) -> outputs.add(new Output(name, term)));
        return Step.Project.unlessIdentity(step, outputs);
    }
}
