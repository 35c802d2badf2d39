package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;

/// Adds to a join's `(a1 and b1) or (a2 and b2)` what follows for one side alone, `a1 or a2`, and whatever
/// all branches have in common. Those then sink, or become keys.
final class DeriveFromDisjunctions {
    private DeriveFromDisjunctions() {}

    static Step apply(Step step) {
        Step derived = step instanceof JoinStep join ? derive(join) : step;
        return derived.mapInputs(DeriveFromDisjunctions::apply);
    }

    private static Step derive(JoinStep join) {
        List<Term> conditions = new ArrayList<>(join.conditions());
        for (Term condition : join.conditions()) {
            List<Term> common = Conditions.conjuncts(
                            Conditions.disjuncts(condition).getFirst())
                    .stream()
                    .filter(part -> Conditions.implied(condition, part::equals).isPresent())
                    .toList();
            conditions.addAll(common);
            if (!join.kind().keepsUnmatchedLeft()) {
                Conditions.implied(condition, part -> !common.contains(part) && Conditions.readsOnly(part, join.left()))
                        .ifPresent(conditions::add);
            }
            if (!join.kind().keepsUnmatchedRight()) {
                Conditions.implied(
                                condition, part -> !common.contains(part) && Conditions.readsOnly(part, join.right()))
                        .ifPresent(conditions::add);
            }
        }
        return Optimizer.settle(join.on(join.keys(), conditions));
    }
}
