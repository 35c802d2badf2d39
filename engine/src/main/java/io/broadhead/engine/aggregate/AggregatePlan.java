package io.broadhead.engine.aggregate;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.state.Statistic;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An aggregation step, broken into the states that it keeps for each group.
///
/// An aggregate is computed from [Accumulator]s, which one kernel updates; or from a [Statistic]; or, if it
/// is holistic, from all of its group's rows.
public final class AggregatePlan {
    /// A statistic of the rows that pass a filter.
    record Tracked(Statistic statistic, @Nullable Term filter) {
        static Optional<Tracked> of(Reduction reduction) {
            return Statistic.of(reduction).map(statistic -> new Tracked(statistic, reduction.filter()));
        }

        List<Term> terms() {
            return Stream.concat(statistic.inputs().stream(), Stream.ofNullable(filter))
                    .toList();
        }
    }

    private final Step.Aggregate step;
    private final List<Term> keys;
    private final Map<Accumulator, Integer> offsets = new LinkedHashMap<>();
    private final Map<Tracked, Integer> tracked = new LinkedHashMap<>();
    private final Map<Reduction, List<Reduction>> parts = new LinkedHashMap<>();
    private final Set<Reduction> holistic = new LinkedHashSet<>();
    private final Set<Term> operands = new LinkedHashSet<>();
    private int words;

    public AggregatePlan(Step.Aggregate step) {
        this.step = step;
        this.keys = step.keys().stream().map(key -> Keys.canonical(key.term())).toList();
        add(Accumulator.ROWS);
        step.measures()
                .forEach(measure -> parts.computeIfAbsent(measure.reduction(), Preparation::parts)
                        .forEach(this::add));
    }

    private void add(Reduction reduction) {
        if (reduction.function() == Aggregation.LEN) {
            return;
        }
        operands.addAll(reduction.terms());
        Optional<Tracked> statistic = Tracked.of(reduction);
        if (statistic.isPresent()) {
            if (tracked.putIfAbsent(statistic.get(), words) == null) {
                words += statistic.get().statistic.words();
            }
            return;
        }
        List<Accumulator.Part> folded = Accumulator.partsOf(reduction);
        folded.forEach(part -> add(new Accumulator(part, reduction.argument())));
        if (folded.isEmpty()) {
            holistic.add(reduction);
        }
    }

    private void add(Accumulator accumulator) {
        if (offsets.putIfAbsent(accumulator, words) == null) {
            words += accumulator.fold().words();
        }
    }

    public Step.Aggregate step() {
        return step;
    }

    /// The keys, written so that two are the same group exactly when their bits are equal or both are null.
    public List<Term> keys() {
        return keys;
    }

    /// The accumulators, in the order of their words. The first is [Accumulator#ROWS].
    List<Accumulator> accumulators() {
        return List.copyOf(offsets.keySet());
    }

    /// Where an accumulator's state starts among a group's words, or -1 if the plan has no such accumulator.
    int offset(Accumulator accumulator) {
        return offsets.getOrDefault(accumulator, -1);
    }

    /// How many words a group's states take.
    int words() {
        return words;
    }

    /// An i64 for each word, then the values that statistics hold.
    List<DataType> stateTypes() {
        List<DataType> types = new ArrayList<>(Collections.nCopies(words, DataType.INT64));
        tracked.keySet()
                .forEach(each -> Optional.ofNullable(each.statistic.held()).ifPresent(types::add));
        return types;
    }

    /// The statistics, and where the words of each start.
    Map<Tracked, Integer> tracked() {
        return tracked;
    }

    /// What is computed for one of the step's aggregates: see [Preparation#parts].
    List<Reduction> parts(Reduction reduction) {
        return requireNonNull(parts.get(reduction));
    }

    boolean isHolistic(Reduction part) {
        return holistic.contains(part);
    }

    /// Whether any aggregate is not holistic.
    boolean needsStates() {
        return parts.values().stream().flatMap(List::stream).anyMatch(part -> !isHolistic(part));
    }

    boolean hasHolistic() {
        return !holistic.isEmpty();
    }

    /// Whether the result is the distinct values of one key, and nothing else.
    boolean isDistinct() {
        return keys.size() == 1 && step.measures().isEmpty() && step.dense().isEmpty();
    }

    /// Whether any statistic must be given its rows in order.
    boolean followsOrder() {
        return tracked.keySet().stream().anyMatch(each -> each.statistic.followsOrder());
    }

    /// Whether workers may each fold any of a group's rows, and merge their states afterwards.
    boolean foldsInAnyOrder() {
        return !hasHolistic() && !followsOrder();
    }

    /// A column of `count` groups for each of the step's aggregates, given one for each of their [#parts].
    List<Column> assemble(int count, Function<Reduction, Column> part) {
        return step.measures().stream()
                .map(Step.Measure::reduction)
                .map(reduction -> {
                    List<Column> columns = parts(reduction).stream().map(part).toList();
                    return columns.size() == 1
                            ? columns.getFirst()
                            : NestedColumns.structs(
                                    new Table(((DataType.StructOf) reduction.type()).fields(), columns, count));
                })
                .toList();
    }

    /// All that the aggregates take from a row.
    List<Term> operands() {
        return List.copyOf(operands);
    }

    /// The columns of a table that holds the [#operands].
    Schema operandSchema() {
        return numbered(
                "operand ", operands.stream().map(term -> term.type().decoded()).toList());
    }

    /// Maps each of the [#operands] to its column of the [#operandSchema], and leaves other terms as they are.
    UnaryOperator<Term> storedOperands() {
        Schema schema = operandSchema();
        Map<Term, Term> columns = new HashMap<>();
        operands.forEach(term -> columns.put(
                term,
                new Term.Column(schema.names().get(columns.size()), term.type().decoded())));
        return term -> columns.getOrDefault(term, term);
    }

    Schema keySchema() {
        return Output.schema(step.keys());
    }

    static Schema numbered(String prefix, List<DataType> types) {
        return Schema.of(
                IntStream.range(0, types.size()).mapToObj(i -> prefix + i).toList(), types);
    }
}
