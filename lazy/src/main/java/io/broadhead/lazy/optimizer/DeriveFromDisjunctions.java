package io.broadhead.lazy.optimizer;

import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/// Adds to a join's `(a1 and b1) or (a2 and b2)` what follows for one side alone, `a1 or a2`, and whatever
/// all branches have in common. Those then sink, or become keys.
final class DeriveFromDisjunctions {
    /// A derived condition nests as deeply as it has parts.
    private static final int MOST_PARTS = 200;

    private DeriveFromDisjunctions() {}

    static Step apply(Step step) {
        Step derived = step instanceof JoinStep join ? derive(join) : step;
        return derived.mapInputs(DeriveFromDisjunctions::apply);
    }

    private static Step derive(JoinStep join) {
        List<Term> conditions = new ArrayList<>(join.conditions());
        for (Term condition : join.conditions()) {
            List<List<Term>> branches = Conditions.disjuncts(condition).stream()
                    .map(branch -> Conditions.conjuncts(branch).stream()
                            .filter(part -> !part.canFail())
                            .toList())
                    .toList();
            if (branches.size() == 1 || branches.stream().mapToInt(List::size).sum() > MOST_PARTS) {
                continue;
            }
            List<Term> common = branches.getFirst().stream()
                    .filter(part -> branches.stream().allMatch(branch -> branch.contains(part)))
                    .toList();
            conditions.addAll(common);
            if (!join.kind().keepsUnmatchedLeft()) {
                implied(branches, part -> !common.contains(part) && Conditions.readsOnly(part, join.left()))
                        .ifPresent(conditions::add);
            }
            if (!join.kind().keepsUnmatchedRight()) {
                implied(branches, part -> !common.contains(part) && Conditions.readsOnly(part, join.right()))
                        .ifPresent(conditions::add);
            }
        }
        return Optimizer.settle(join.on(join.keys(), conditions));
    }

    /// The disjunction of the parts that pass a test, if every branch has some.
    private static Optional<Term> implied(List<List<Term>> branches, Predicate<Term> usable) {
        List<Optional<Term>> weakened = branches.stream()
                .map(branch -> branch.stream().filter(usable).reduce((a, b) -> Catalog.call("and_kleene", a, b)))
                .toList();
        return weakened.contains(Optional.<Term>empty())
                ? Optional.empty()
                : weakened.stream()
                        .flatMap(Optional::stream)
                        .distinct()
                        .reduce((a, b) -> Catalog.call("or_kleene", a, b));
    }
}
