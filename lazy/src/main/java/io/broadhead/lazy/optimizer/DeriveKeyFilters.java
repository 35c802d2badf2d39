package io.broadhead.lazy.optimizer;

import io.broadhead.expr.Refined;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Copies what filters have said of a key column on one side of a join to the key on the other.
final class DeriveKeyFilters {
    private DeriveKeyFilters() {}

    static Step apply(Step plan) {
        return downwards(upwards(plan));
    }

    private static Step upwards(Step step) {
        return derive(step.mapInputs(DeriveKeyFilters::upwards));
    }

    private static Step downwards(Step step) {
        return derive(step).mapInputs(DeriveKeyFilters::downwards);
    }

    private static Step derive(Step step) {
        if (!(step instanceof JoinStep join) || join.kind() == JoinStep.Kind.FULL) {
            return step;
        }
        return join.withInputs(List.of(
                join.kind().keepsUnmatchedLeft() ? join.left() : filteredRight(join.swapped()), filteredRight(join)));
    }

    private static Step filteredRight(JoinStep join) {
        List<Term> derived = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            if (key.left() instanceof Term.Column from
                    && key.right() instanceof Term.Column to
                    && passAlike(from, to)) {
                List<Term> known = facts(join.right(), to);
                renamed(facts(join.left(), from), to).stream()
                        .filter(fact -> !known.contains(fact))
                        .forEach(derived::add);
            }
        }
        return Optimizer.filtered(join.right(), derived);
    }

    /// Whether no condition tells a key from its match. A cast tells a date64 from the same date.
    private static boolean passAlike(Term.Column from, Term.Column to) {
        return Keys.isExact(from) && Refined.core(from.type()).equals(Refined.core(to.type()));
    }

    /// Conditions on one column alone that hold of all a step's rows, and cannot fail.
    private static List<Term> facts(Step step, Term.Column column) {
        return switch (step) {
            case Step.Filter filter ->
                Stream.concat(
                                filter.conditions().stream()
                                        .filter(condition ->
                                                condition.columns().equals(column.columns()) && !condition.canFail()),
                                facts(filter.input(), column).stream())
                        .toList();
            case Step.Project project -> through(project.outputs(), project.input(), column);
            case Step.Aggregate aggregate
            when aggregate.dense().isEmpty() -> through(aggregate.keys(), aggregate.input(), column);
            case Step.Sort _, Step.Limit _, Step.Shared _ -> facts(step.inputs().getFirst(), column);
            case JoinStep join
            when join.kind() != JoinStep.Kind.FULL && Conditions.readsOnly(column, join.left()) ->
                facts(join.left(), column);
            case JoinStep join when join.kind() == JoinStep.Kind.INNER -> facts(join.right(), column);
            default -> List.of();
        };
    }

    private static List<Term> through(List<Output> outputs, Step input, Term.Column column) {
        return Output.origin(outputs, column.name())
                .map(origin -> renamed(facts(input, origin), column))
                .orElse(List.of());
    }

    private static List<Term> renamed(List<Term> facts, Term.Column to) {
        return facts.stream()
                .map(fact -> fact.rewrite(term -> term instanceof Term.Column ? to : term))
                .toList();
    }
}
