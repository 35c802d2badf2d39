package io.broadhead.lazy.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Copies;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Pick;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

        /// If not null, it takes the place of the window step.
        @Nullable
        UnaryOperator<Step> copies;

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

    /// Rows that were added: the condition that selects them, and each one's number among the copies of its original.
    record Added(Term mask, Term index) {}

    private record Total(List<Term> keys, Reduction reduction) {}

    private final Schema visible;
    private final Set<String> taken;
    private final List<Layer> layers = new ArrayList<>();
    private final Map<String, Integer> layerOfColumn = new HashMap<>();
    private final Map<Record, Term> known = new HashMap<>();
    private final Map<Term, String> named = new LinkedHashMap<>();
    private Step base;

    /// The column that tells the input's rows from added ones, if any may be added.
    private @Nullable String origin;

    /// The layers before this one come before rows were last added, and take no more functions.
    private int firstOpen;

    private boolean padded;

    /// `visible` has those of the input's columns that expressions may name.
    public HiddenColumns(Step input, Schema visible) {
        this.visible = visible;
        this.taken = new HashSet<>(input.schema().names());
        this.base = input;
    }

    /// Lets rows be added, before anything is bound, and gives the condition that selects the input's own. With `pads`
    /// an empty input gets a row that is not its own, so that there is one to copy.
    public Term allowCopies(boolean pads) {
        origin = fresh("origin");
        padded = pads;
        return hasOrigin(0, false);
    }

    boolean allowsCopies() {
        return origin != null;
    }

    /// True at the input's own rows, and at the one that stands in for them if there are none.
    Term isNoCopy() {
        return origin == null ? Selection.constant(true) : hasOrigin(0, true);
    }

    private Term hasOrigin(int number, boolean ofPadding) {
        Term column = new Term.Column(requireNonNull(origin), DataType.INT32);
        return Catalog.call(
                "fill_null", Catalog.call("eq", column, originNumber(number)), Selection.constant(ofPadding));
    }

    private static Term originNumber(int number) {
        return new Term.Constant(Scalar.of(DataType.INT32, number));
    }

    /// Adds as many copies of each row as a term says.
    Added copy(Term counts, String label) {
        if (!(origin instanceof String column)) {
            throw new InvalidQueryException(
                    "an expression that makes rows, here " + label + ", can stand only in select,"
                            + " withColumns, filter, sort and the aggregates of groupBy; compute it as a column first");
        }
        Layer layer = new Layer(List.of());
        String wanted = operand(layer, counts);
        String index = fresh("copy");
        int number = layers.size() + 1;
        layer.copies = input -> new Copies(input, wanted, column, number, index, label);
        layers.add(layer);
        firstOpen = layers.size();
        return new Added(hasOrigin(number, false), new Term.Column(index, DataType.INT64));
    }

    /// A term as a column, so that a later copy of a row has the value that its original has now.
    Term pinned(Term term) {
        Layer layer = new Layer(List.of());
        String name = operand(layer, term);
        layers.add(layer);
        layerOfColumn.merge(name, layers.size() - 1, Math::min);
        return new Term.Column(name, term.type());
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
                .reduce(firstOpen, Math::max);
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
        Step step = origin == null ? base : extended(base, Map.of(originNumber(0), origin));
        step = padded ? new Pick(step, new Pick.Padded()) : step;
        for (Layer layer : layers) {
            step = extended(step, layer.operands);
            if (layer.copies != null) {
                step = layer.copies.apply(step);
            } else if (!layer.measures.isEmpty() || !layer.calls.isEmpty()) {
                step = new Window(
                        step, List.copyOf(layer.keyNames), List.copyOf(layer.measures), List.copyOf(layer.calls));
            }
        }
        return extended(step, named);
    }

    private static Step extended(Step step, Map<Term, String> computed) {
        List<Output> outputs = new ArrayList<>(Output.all(step.schema()));
        computed.forEach((term, name) -> outputs.add(new Output(name, term)));
        return Step.Project.unlessIdentity(step, outputs);
    }
}
