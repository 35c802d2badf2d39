package io.broadhead.lazy.optimizer;

import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.Step;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// Makes consecutive filters one list of conditions: conjunctions are split, and conditions that are repeated or always
/// true are dropped.
final class FuseFilters {
    private FuseFilters() {}

    static Optional<Step> apply(Step step) {
        if (!(step instanceof Step.Filter(Step input, List<Term> conditions))) {
            return Optional.empty();
        }
        Set<Term> fused = new LinkedHashSet<>();
        if (input instanceof Step.Filter below) {
            fused.addAll(below.conditions());
            input = below.input();
        }
        conditions.forEach(condition -> fused.addAll(Conditions.conjuncts(condition)));
        fused.removeIf(
                condition -> condition instanceof Term.Constant(Scalar value) && Objects.equals(value.value(), true));
        Step result = Step.Filter.unlessEmpty(input, List.copyOf(fused));
        return result.equals(step) ? Optional.empty() : Optional.of(result);
    }
}
