package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Pick;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.window.MadeRows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/// Turns a written plan into typed steps, raising every mistake that shows without data.
public final class TypeChecker {
    /// How many steps may lie on top of one another. Every pass over a plan recurses, and its JSON nests as deeply.
    public static final int MAX_STEPS = 500;

    /// How many steps a plan may have, counting a shared part each time that it appears.
    public static final int MAX_NODES = 50_000;

    private TypeChecker() {}

    public static Step check(Plan plan) {
        Deque<Plan> upwards = new ArrayDeque<>();
        Plan bottom = plan;
        for (; bottom instanceof Plan.Unary unary; bottom = unary.input()) {
            upwards.push(unary);
        }
        List<Step> inputs = new ArrayList<>();
        for (Plan input : bottom.inputs()) {
            inputs.add(check(input));
        }
        Step step = check(bottom, inputs);
        for (Plan node : upwards) {
            step = check(node, List.of(step));
        }
        return step;
    }

    /// Checks only the top node, given the steps of its inputs.
    ///
    /// @throws LimitException past [#MAX_STEPS] or [#MAX_NODES]
    public static Step check(Plan plan, List<Step> inputs) {
        Step checked = switch (plan) {
            case Plan.Scan(var _, Step source, List<String> columns) ->
                columns == null ? source : Step.Project.keeping(source, columns);
            case Plan.Unary unary ->
                steps(SelectorExpansion.expand(unary, inputs.getFirst().schema()), inputs.getFirst());
            case Plan.Join join -> JoinChecker.check(join.spec(), inputs.getFirst(), inputs.getLast());
            case Plan.Concat concat -> ConcatChecker.check(concat.how(), inputs);
        };
        checkSize(checked);
        return checked;
    }

    private static void checkSize(Step plan) {
        int nodes = 0;
        List<Step> level = List.of(plan);
        for (int depth = 1; !level.isEmpty(); depth++) {
            nodes += level.size();
            if (depth > MAX_STEPS || nodes > MAX_NODES) {
                throw new LimitException("a plan may have " + MAX_STEPS + " steps on top of one another, and "
                        + MAX_NODES + " in all; give one step many expressions, or collect() a part of the plan first");
            }
            List<Step> below = new ArrayList<>();
            level.forEach(step -> below.addAll(step.inputs()));
            level = below;
        }
    }

    private static Step steps(Plan.Unary plan, Step input) {
        return switch (plan) {
            case Plan.Filter filter -> RowScope.filter(input, filter.predicate());
            case Plan.Select select -> SelectChecker.check(input, select.exprs());
            case Plan.WithColumns with -> withColumns(input, with.exprs());
            case Plan.Aggregate aggregate -> group(input, List.of(), aggregate.aggs(), OptionalInt.empty());
            case Plan.GroupBy group -> {
                if (group.keys().isEmpty()) {
                    throw new InvalidQueryException("groupBy needs a key; select() aggregates a whole frame");
                }
                yield group(input, group.keys(), group.aggs(), group.dense());
            }
            case Plan.GroupByTime group -> TimeGroupChecker.check(group, input);
            case Plan.Sort sort -> sort(input, sort.keys());
            case Plan.Limit(var _, long offset, long count) -> {
                if (count < 0) {
                    throw new InvalidQueryException("a slice needs a length of 0 or more, not " + count);
                }
                yield offset < 0
                        ? new Pick(input, new Pick.FromEnd(offset, count))
                        : new Step.Limit(input, offset, count);
            }
            case Plan.Reshaped reshaped -> ReshapeChecker.check(reshaped, input);
            case Plan.Unordered _ -> new Step.Unordered(input);
        };
    }

    private static Step withColumns(Step input, List<Plan.Named> exprs) {
        RowScope rows = RowScope.forExpressions(input, Plan.Named.exprs(exprs), false);
        List<Output> added = rows.bind(exprs);
        var _ = Output.schema(added);
        Map<String, Output> outputs = new LinkedHashMap<>();
        Stream.concat(Output.all(input.schema()).stream(), added.stream())
                .forEach(output -> outputs.put(output.name(), output));
        return new Step.Project(rows.ownRows(), List.copyOf(outputs.values()));
    }

    private static Step group(Step input, List<Plan.Named> keyExprs, List<Plan.Named> aggs, OptionalInt dense) {
        if (MadeRows.areNeeded(Plan.Named.exprs(keyExprs))) {
            throw new InvalidQueryException("a key of groupBy cannot make rows; compute it as a column first");
        }
        RowScope rows = RowScope.forExpressions(input, Plan.Named.exprs(aggs), !keyExprs.isEmpty());
        List<Output> keys = rows.bind(keyExprs);
        List<Term> inRange = dense.isPresent() ? denseRange(keys, dense.getAsInt()) : List.of();
        if (dense.isPresent()) {
            Output key = keys.getFirst();
            keys = List.of(new Output(key.name(), Casts.explicit(key.term(), DataType.INT32, false)));
        }
        GroupScope groups = new GroupScope(rows.within(keys), keys);
        List<Output> outputs = groups.outputs(aggs);
        Step grouped = inRange.isEmpty() ? rows.step() : new Step.Filter(rows.step(), inRange);
        return Step.Project.unlessIdentity(groups.grouping(grouped, dense), outputs);
    }

    private static List<Term> denseRange(List<Output> keys, int count) {
        Term key = keys.getFirst().term();
        if (keys.size() != 1 || !(key.type().decoded() instanceof DataType.Int) || count < 1) {
            throw new InvalidQueryException("a dense group_by takes one integer key and a count of 1 or more, not "
                    + Output.schema(keys) + " and " + count);
        }
        return List.of(
                Catalog.call("ge", key, new Term.Constant(Scalar.of(DataType.INT32, 0))),
                Catalog.call("lt", key, new Term.Constant(Scalar.of(DataType.INT32, count))));
    }

    private static Step sort(Step input, List<SortKey> keys) {
        if (keys.isEmpty()) {
            throw new InvalidQueryException("sort needs a key");
        }
        RowScope rows =
                RowScope.forExpressions(input, keys.stream().map(SortKey::expr).toList(), false);
        List<Reduction.Key> terms = keys.stream()
                .map(key -> new Reduction.Key(rows.bind(key.expr()), key.order()))
                .toList();
        Step sorted = SelectChecker.sorted(rows.ownRows(), terms);
        return Step.Project.keeping(sorted, input.schema().names());
    }
}
