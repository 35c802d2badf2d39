package io.broadhead.lazy.optimizer;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// Folds a projection into the projection or aggregate above it, so that both become one kernel in which common
/// subexpressions are computed once. A projection that changes nothing is dropped.
final class MergeProjections {
    private MergeProjections() {}

    static Optional<Step> apply(Step step) {
        if (step instanceof Step.Project project
                && project.outputs().equals(Output.all(project.input().schema()))) {
            return Optional.of(project.input());
        }
        boolean computes = step instanceof Step.Project || step instanceof Step.Aggregate;
        if (!computes || !(step.inputs().getFirst() instanceof Step.Project below)) {
            return Optional.empty();
        }
        Substitution substitution = new Substitution(below.outputs());
        Map<Term, Term> merged = new HashMap<>();
        for (Term term : step.terms()) {
            Optional<Term> replacement = substitution.apply(term);
            if (replacement.isEmpty()) {
                return Optional.empty();
            }
            merged.put(term, replacement.get());
        }
        return Optional.of(
                step.mapTerms(term -> requireNonNull(merged.get(term))).withInputs(below.inputs()));
    }
}
