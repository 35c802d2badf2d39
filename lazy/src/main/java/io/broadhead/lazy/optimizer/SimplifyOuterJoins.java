package io.broadhead.lazy.optimizer;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Stops an outer join from making rows of nulls that the step above it drops: a filter, or the keys of an
/// inner join.
final class SimplifyOuterJoins {
    private SimplifyOuterJoins() {}

    static Optional<Step> apply(Step step) {
        Step simplified = switch (step) {
            case Step.Filter filter
            when filter.input() instanceof JoinStep -> step.mapInputs(input -> under(input, filter.conditions()));
            case JoinStep join
            when join.kind() != JoinStep.Kind.FULL ->
                join.withInputs(List.of(
                        join.kind().keepsUnmatchedLeft()
                                ? join.left()
                                : under(join.left(), present(join, JoinKey::left)),
                        under(join.right(), present(join, JoinKey::right))));
            default -> step;
        };
        return Optional.of(simplified).filter(result -> !result.equals(step));
    }

    private static List<Term> present(JoinStep join, Function<JoinKey, Term> side) {
        return join.keys().stream()
                .map(key -> Catalog.call("is_valid", side.apply(key)))
                .toList();
    }

    /// A step that gives the same rows where all the conditions hold.
    private static Step under(Step step, List<Term> conditions) {
        if (step instanceof Step.Project project) {
            Substitution below = new Substitution(project.outputs());
            return project.withInput(under(
                    project.input(),
                    conditions.stream()
                            .flatMap(condition -> below.apply(condition).stream())
                            .toList()));
        }
        if (!(step instanceof JoinStep join)
                || (join.kind() != JoinStep.Kind.LEFT && join.kind() != JoinStep.Kind.FULL)) {
            return step;
        }
        boolean full = join.kind() == JoinStep.Kind.FULL;
        boolean padsRight = conditions.stream().noneMatch(condition -> rejectsNullsOf(condition, join.right()));
        boolean padsLeft = full && conditions.stream().noneMatch(condition -> rejectsNullsOf(condition, join.left()));
        if (!padsLeft) {
            return padsRight && !full
                    ? step
                    : Optimizer.settle(join.withKind(padsRight ? JoinStep.Kind.LEFT : JoinStep.Kind.INNER));
        }
        return padsRight || join.ordered()
                ? step
                : Step.Project.keeping(
                        Optimizer.settle(join.swapped().withKind(JoinStep.Kind.LEFT)),
                        join.schema().names());
    }

    /// Whether a condition is never true of a row in which all of a step's columns are null.
    private static boolean rejectsNullsOf(Term condition, Step step) {
        Schema schema = step.schema();
        return isNeverTrue(condition.rewrite(
                term -> term instanceof Term.Column(String name, DataType type) && schema.contains(name)
                        ? new Term.Constant(Scalar.of(type, null))
                        : term));
    }

    private static boolean isNeverTrue(Term condition) {
        if (Conditions.conjuncts(condition).size() > 1) {
            return Conditions.conjuncts(condition).stream().anyMatch(SimplifyOuterJoins::isNeverTrue);
        }
        if (Conditions.disjuncts(condition).size() > 1) {
            return Conditions.disjuncts(condition).stream().allMatch(SimplifyOuterJoins::isNeverTrue);
        }
        Value value = Lowering.forAnyRow(condition);
        return value.valid().isFalse() || value.word().isFalse();
    }
}
