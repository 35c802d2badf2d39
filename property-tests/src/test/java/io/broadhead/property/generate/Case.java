package io.broadhead.property.generate;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.PlanWriter;
import io.broadhead.lazy.plan.TypeChecker;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/// A table, a plan over it, and the conditions under which it runs. It shrinks to cases that still type-check.
public final class Case implements Shrinkable<Case> {
    /// What the plan calls the table.
    public static final String SOURCE = "rows";

    private final Rows rows;
    private final List<Verb> verbs;
    private final Conditions conditions;

    Case(Rows rows, List<Verb> verbs, Conditions conditions) {
        this.rows = rows;
        this.verbs = verbs;
        this.conditions = conditions;
    }

    public Rows rows() {
        return rows;
    }

    public Conditions conditions() {
        return conditions;
    }

    public Case with(Rows others) {
        return new Case(others, verbs, conditions);
    }

    public Case with(Conditions others) {
        return new Case(rows, verbs, others);
    }

    /// This case with only those outputs of its last node that pass a test when each stands alone.
    public Case keepingOutputs(Predicate<Case> test) {
        return withOutputs(verbs.getLast().outputs().stream()
                .filter(output -> test.test(withOutputs(List.of(output))))
                .toList());
    }

    private Case withOutputs(List<Expr> outputs) {
        Verb last = verbs.getLast();
        return new Case(rows, verbs.subList(0, verbs.size() - 1), conditions)
                .then(new Verb(last.keys(), outputs, last.builder()));
    }

    Case then(Verb verb) {
        return new Case(rows, Stream.concat(verbs.stream(), Stream.of(verb)).toList(), conditions);
    }

    public Plan plan() {
        Plan plan = new Plan.Scan(SOURCE, Step.Scan.of(rows), null);
        for (Verb verb : verbs) {
            plan = verb.over(plan);
        }
        return plan;
    }

    public String json() {
        return PlanWriter.write(plan());
    }

    public Schema schema() {
        return TypeChecker.check(plan()).schema();
    }

    public Stream<Plan> nodes() {
        return Stream.iterate(
                plan(), Objects::nonNull, node -> node instanceof Plan.Unary unary ? unary.input() : null);
    }

    public boolean has(Class<? extends Plan> node) {
        return nodes().anyMatch(node::isInstance);
    }

    /// Every expression of the plan, and every part of each.
    public Stream<Expr> expressions() {
        return verbs.stream()
                .flatMap(verb -> Stream.concat(verb.keys().stream(), verb.outputs().stream()))
                .flatMap(Case::parts);
    }

    private static Stream<Expr> parts(Expr expr) {
        return expr instanceof Compound call
                ? Stream.concat(Stream.of(expr), call.arguments().stream().flatMap(Case::parts))
                : Stream.of(expr);
    }

    boolean typeChecks() {
        try {
            return schema().size() > 0;
        } catch (InvalidQueryException _) {
            return false;
        }
    }

    @Override
    public Case value() {
        return this;
    }

    @Override
    public Stream<Shrinkable<Case>> shrink() {
        Stream<List<Verb>> plans = Stream.concat(Lists.shorter(verbs, 0), Lists.varied(verbs, Verb::simpler));
        return Stream.of(
                        conditions.simpler().map(this::with),
                        plans.map(fewer -> new Case(rows, fewer, conditions)),
                        rows.simpler().map(this::with))
                .flatMap(Function.identity())
                .filter(Case::typeChecks)
                .map(Function.identity());
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(verbs.size()
                + expressions().count()
                + conditions.size()
                + rows.count()
                + rows.schema().size());
    }

    @Override
    public String toString() {
        return Stream.of(rows, json().replace("\\\"", "'"), conditions)
                .map(String::valueOf)
                .collect(Collectors.joining("\n"));
    }
}
