package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// An aggregation step, broken into the states that it keeps for each group.
///
/// Whoever does part of the work hands it over as a table of [#partialSchema]. A key may appear in any number of its
/// rows, in any order.
public final class AggregatePlan {
    /// The least or greatest of values that no single word can rank: strings and long decimals.
    public record Extreme(Term term, boolean greatest) {}

    private final Step.Aggregate step;
    private final List<Term> keys;
    private final Map<Accumulator, Integer> offsets = new LinkedHashMap<>();
    private final List<Extreme> extremes = new ArrayList<>();
    private int words;

    public AggregatePlan(Step.Aggregate step) {
        this.step = step;
        this.keys = step.keys().stream().map(key -> canonical(key.term())).toList();
        add(Accumulator.ROWS);
        step.measures().forEach(measure -> add(measure.reduction()));
    }

    /// Makes equal keys equal in their bits: one NaN, and one zero.
    private static Term canonical(Term key) {
        if (!(key.type().decoded() instanceof DataType.Floating type)) {
            return key;
        }
        Term nan = new Term.Constant(Scalar.of(type, type.bits() == 32 ? (Object) Float.NaN : (Object) Double.NaN));
        Term zero = new Term.Constant(Scalar.of(type, type.bits() == 32 ? (Object) 0f : (Object) 0d));
        return Catalog.call("if_else", Catalog.call("ne", key, key), nan, Catalog.call("add", key, zero));
    }

    private void add(Reduction reduction) {
        if (reduction.filter() != null) {
            throw new InvalidQueryException(reduction.describe() + " is not supported");
        }
        Term term = reduction.argument();
        DataType type = term.type().decoded();
        boolean greatest = reduction.function() == Aggregation.MAX;
        if (reduction.function() != Aggregation.LEN) {
            add(new Accumulator(Accumulator.Part.NULLS, term));
        }
        switch (reduction.function()) {
            case LEN, COUNT -> {}
            default -> throw new InvalidQueryException(reduction.describe() + " is not supported");
            case SUM, MEAN -> {
                add(new Accumulator(
                        type instanceof DataType.Floating ? Accumulator.Part.FLOAT : Accumulator.Part.LOW, term));
                if (type.equals(DataType.UINT64) || Layout.of(type) == Layout.WIDE) {
                    add(new Accumulator(Accumulator.Part.HIGH, term));
                }
            }
            case MIN, MAX -> {
                if (Lane.of(type).size() == 1) {
                    add(new Accumulator(greatest ? Accumulator.Part.GREATEST : Accumulator.Part.LEAST, term));
                } else if (!extremes.contains(new Extreme(term, greatest))) {
                    extremes.add(new Extreme(term, greatest));
                }
            }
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
    public List<Accumulator> accumulators() {
        return List.copyOf(offsets.keySet());
    }

    /// Where an accumulator's state starts among a group's words, or -1 if the plan has no such accumulator.
    public int offset(Accumulator accumulator) {
        return offsets.getOrDefault(accumulator, -1);
    }

    /// How many words all accumulators take.
    public int words() {
        return words;
    }

    public List<Extreme> extremes() {
        return List.copyOf(extremes);
    }

    /// The keys, then an i64 that orders groups by first appearance, then an i64 for each word, then the extremes.
    public Schema partialSchema() {
        List<DataType> types = new ArrayList<>();
        keys.forEach(key -> types.add(key.type().decoded()));
        types.addAll(Collections.nCopies(1 + words, DataType.INT64));
        extremes.forEach(extreme -> types.add(extreme.term.type().decoded()));
        return Schema.of(
                IntStream.range(0, types.size()).mapToObj(i -> "state " + i).toList(), types);
    }
}
