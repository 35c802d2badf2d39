package io.broadhead.lazy.plan;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.window.PartitionScope;
import io.broadhead.lazy.window.PlanScope;
import io.broadhead.lazy.window.View;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/// What expressions see when they run once for each group: the keys, and aggregates of the group's rows.
/// One that has many values in a group gives a list of them.
final class GroupScope implements PlanScope {
    private final PartitionScope groups;
    private final List<Output> keys;
    private final Set<String> taken = new HashSet<>();
    private final Map<Reduction, String> reductions = new LinkedHashMap<>();
    private String preferredName = "";

    /// `groups` is partitioned as the keys are.
    GroupScope(PartitionScope groups, List<Output> keys) {
        this.groups = groups;
        this.keys = keys;
        keys.forEach(key -> taken.add(key.name()));
    }

    /// The keys, and then these aggregates.
    List<Output> outputs(List<Plan.Named> aggs) {
        return Stream.concat(
                        keys.stream().map(key -> new Output(key.name(), key.reference())),
                        aggs.stream().map(this::bind))
                .toList();
    }

    private Output bind(Plan.Named output) {
        preferredName = output.name();
        return new Output(
                output.name(), Binder.bind(hasOneValue(output.expr()) ? output.expr() : listOf(output.expr()), this));
    }

    private boolean hasOneValue(Expr expr) {
        return switch (expr) {
            case Expr.Col(String name) -> key(name).isPresent();
            case Compound compound ->
                compound.head() instanceof Compound.Aggregate
                        || (!(compound.head() instanceof Compound.Window)
                                && compound.arguments().stream().allMatch(this::hasOneValue));
            default -> View.of(expr) == null;
        };
    }

    /// The first few of the sorted values have aggregates of their own, which need no sort.
    private static Expr listOf(Expr expr) {
        if (expr instanceof Compound slice
                && slice.head() instanceof Compound.Window(WindowFunction function, FunctionOptions range)
                && function == WindowFunction.SLICE
                && slice.arguments().getFirst() instanceof Compound sort
                && !sort.arguments().isEmpty()) {
            Expr values = sort.arguments().getFirst();
            long count = range.integer("length");
            if (expr.equals(values.topK(count)) || expr.equals(values.bottomK(count))) {
                Aggregation best = expr.equals(values.topK(count)) ? Aggregation.TOP_K : Aggregation.BOTTOM_K;
                return new Compound(new Compound.Aggregate(best).with("k", count), List.of(values));
            }
        }
        return new Compound(new Compound.Aggregate(Aggregation.LIST), List.of(expr));
    }

    /// The step that gives the keys, and the distinct aggregates among everything bound so far.
    Step grouping(Step rows, OptionalInt dense) {
        List<Step.Measure> measures = reductions.entrySet().stream()
                .map(entry -> new Step.Measure(entry.getValue(), entry.getKey()))
                .toList();
        return Keys.grouping(new Step.Aggregate(rows, keys, measures, dense, true));
    }

    private Optional<Output> key(String column) {
        Term term = groups.bind(Exprs.col(column), View.All.ROWS);
        return keys.stream().filter(key -> key.term().equals(term)).findFirst();
    }

    @Override
    public Term column(String name) {
        return key(name).orElseThrow().reference();
    }

    @Override
    public Term data(ColumnLiteral column) {
        throw new IllegalStateException("a series has many values, and so is bound within a list");
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        return groups.aggregate(head, arguments, this, this::measure);
    }

    private Term measure(Reduction reduction) {
        String name = reductions.computeIfAbsent(reduction, _ -> Output.freshName(preferredName, taken));
        taken.add(name);
        return new Term.Column(name, reduction.type());
    }
}
