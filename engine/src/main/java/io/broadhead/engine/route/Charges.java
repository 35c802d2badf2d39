package io.broadhead.engine.route;

import io.broadhead.engine.route.Workload.Kind;
import io.broadhead.engine.route.Workload.Values;
import io.broadhead.engine.sort.TopK;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.Distinct;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowRows;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/// Breaks an operator into the workloads that a [Crossovers] table prices.
public final class Charges {
    /// The aggregates that a device can fold row by row. It sorts for the others.
    private static final Set<Aggregation> FOLDED = EnumSet.of(
            Aggregation.SUM,
            Aggregation.MIN,
            Aggregation.MAX,
            Aggregation.MEAN,
            Aggregation.COUNT,
            Aggregation.LEN,
            Aggregation.NULL_COUNT,
            Aggregation.ANY,
            Aggregation.ALL,
            Aggregation.MIN_MAX,
            Aggregation.FIRST,
            Aggregation.LAST,
            Aggregation.ARG_MIN,
            Aggregation.ARG_MAX,
            Aggregation.VARIANCE,
            Aggregation.STDDEV,
            Aggregation.COVARIANCE,
            Aggregation.CORRELATION);

    private final ToDoubleFunction<Step> rows;
    private final List<Charge> charges = new ArrayList<>();

    private Charges(ToDoubleFunction<Step> rows) {
        this.rows = rows;
    }

    /// The charges of steps that are one operator. Those that only move rows have none.
    ///
    /// @param rows about how many a step gives
    public static List<Charge> of(List<Step> steps, ToDoubleFunction<Step> rows) {
        Charges charges = new Charges(rows);
        steps.forEach(charges::add);
        return List.copyOf(charges.charges);
    }

    private void add(Step step) {
        double count = step.inputs().stream().mapToDouble(rows).sum();
        switch (step) {
            case Step.Filter filter -> addColumns(Kind.FILTER, filter.conditions(), count);
            case Step.Project project -> addColumns(Kind.PROJECTION, computed(project.terms()), count);
            case Step.Aggregate aggregate -> {
                double groups = rows.applyAsDouble(aggregate);
                addKeys(
                        groupKind(groups),
                        aggregate.keys().stream().map(key -> key.term().type()),
                        count);
                addMeasures(aggregate.measures(), count);
            }
            case Step.Sort sort ->
                addKeys(
                        sort.top().orElse(Long.MAX_VALUE) <= TopK.MOST_ROWS ? Kind.TOP : Kind.SORT,
                        types(sort, sort.keys()),
                        count);
            case JoinStep join -> {
                double held = rows.applyAsDouble(join.buildsLeft() ? join.left() : join.right());
                addKeys(held <= Workload.SMALL_JOIN ? Kind.SMALL_JOIN : Kind.LARGE_JOIN, types(join.keys()), count);
            }
            case AsOfStep join ->
                addKeys(Kind.LARGE_JOIN, Stream.concat(types(List.of(join.time())), types(join.by())), count);
            case Distinct distinct ->
                addKeys(Kind.MANY_GROUPS, distinct.keys().stream().map(step.schema()::dtype), count);
            case Window window -> addWindow(window, count);
            case WindowRows windows -> {
                addKeys(Kind.MANY_GROUPS, windows.partitionBy().stream().map(step.schema()::dtype), count);
                addKeys(Kind.WINDOW, Stream.of(step.schema().dtype(windows.time())), count);
            }
            default -> {}
        }
        step.terms().forEach(term -> term.walk(part -> addCall(part, count)));
    }

    private void addWindow(Window window, double count) {
        Schema schema = window.schema();
        addKeys(Kind.MANY_GROUPS, window.partitionBy().stream().map(schema::dtype), count);
        addMeasures(window.measures(), count);
        addKeys(Kind.WINDOW, window.calls().stream().map(Window.Call::type), count);
        window.calls().stream()
                .map(Window.Call::order)
                .distinct()
                .forEach(order -> addKeys(Kind.SORT, types(window, order), count));
    }

    private void addMeasures(List<Step.Measure> measures, double count) {
        for (Step.Measure measure : measures) {
            Reduction reduction = measure.reduction();
            addColumns(FOLDED.contains(reduction.function()) ? Kind.AGGREGATE : Kind.SORT, reduction.terms(), count);
        }
    }

    private void addCall(Term term, double count) {
        if (term instanceof Term.Apply call && !(call.type() instanceof DataType.Bool)) {
            if (Values.of(call.type()) == Values.FLOATS && Catalog.isTranscendental(call.function())) {
                charges.add(new Charge(new Workload(Kind.TRANSCENDENTAL, Values.FLOATS), count));
            } else if (call.arguments().stream().anyMatch(argument -> isOnCalendar(argument.type()))) {
                charges.add(new Charge(new Workload(Kind.CALENDAR, Values.INTEGERS), count));
            }
        }
    }

    /// Charges for each column that the terms read.
    private void addColumns(Kind kind, List<Term> terms, double count) {
        Set<Term> columns = new LinkedHashSet<>();
        terms.forEach(term -> term.walk(part -> {
            if (part instanceof Term.Column) {
                columns.add(part);
            }
        }));
        addKeys(kind, columns.stream().map(Term::type), count);
    }

    private void addKeys(Kind kind, Stream<DataType> types, double count) {
        types.forEach(type -> charges.add(new Charge(new Workload(kind, Values.of(type)), count)));
    }

    private static Kind groupKind(double groups) {
        return groups <= Workload.FEW_GROUPS ? Kind.FEW_GROUPS : Kind.MANY_GROUPS;
    }

    private static boolean isOnCalendar(DataType type) {
        return type.decoded() instanceof DataType.Days || type.decoded() instanceof DataType.Timestamp;
    }

    private static List<Term> computed(List<Term> terms) {
        return terms.stream().filter(Term.Apply.class::isInstance).toList();
    }

    private static Stream<DataType> types(Step step, List<Step.Ordering> keys) {
        return keys.stream().map(key -> step.schema().dtype(key.column()));
    }

    private static Stream<DataType> types(List<JoinKey> keys) {
        return keys.stream().map(key -> key.left().type());
    }
}
