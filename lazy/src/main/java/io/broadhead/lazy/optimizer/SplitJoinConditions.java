package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Turns a join's equalities into keys, and moves a condition on one side below the join where that side's
/// unmatched rows are dropped. Conditions that can fail stay.
final class SplitJoinConditions {
    private SplitJoinConditions() {}

    static Optional<Step> apply(Step step) {
        if (!(step instanceof JoinStep join)) {
            return Optional.empty();
        }
        Set<JoinKey> keys = new LinkedHashSet<>(join.keys());
        List<Term> onLeft = new ArrayList<>();
        List<Term> onRight = new ArrayList<>();
        List<Term> kept = new ArrayList<>();
        for (Term condition : join.conditions().stream()
                .flatMap(all -> Conditions.conjuncts(all).stream())
                .distinct()
                .toList()) {
            if (condition.canFail()) {
                kept.add(condition);
            } else if (!join.kind().keepsUnmatchedRight() && Conditions.readsOnly(condition, join.right())) {
                onRight.add(condition);
            } else if (!join.kind().keepsUnmatchedLeft() && Conditions.readsOnly(condition, join.left())) {
                onLeft.add(condition);
            } else {
                asKey(condition, join).ifPresentOrElse(keys::add, () -> kept.add(condition));
            }
        }
        if (kept.equals(join.conditions())) {
            return Optional.empty();
        }
        return Optional.of(join.on(List.copyOf(keys), kept)
                .withInputs(
                        List.of(Optimizer.filtered(join.left(), onLeft), Optimizer.filtered(join.right(), onRight))));
    }

    /// Floats are left out, since NaN is the same key as NaN but does not equal it.
    private static Optional<JoinKey> asKey(Term condition, JoinStep join) {
        if (!(condition instanceof Term.Apply equality && equality.is("eq"))
                || !equality.arguments().stream()
                        .allMatch(side -> Keys.isExact(side) && !side.columns().isEmpty())) {
            return Optional.empty();
        }
        return Stream.of(equality.arguments(), equality.arguments().reversed())
                .filter(sides -> Conditions.readsOnly(sides.getFirst(), join.left())
                        && Conditions.readsOnly(sides.getLast(), join.right()))
                .map(sides -> JoinKey.of(sides.getFirst(), sides.getLast()))
                .findFirst();
    }
}
