package io.broadhead.lazy.step;

import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/// The parts of Boolean terms.
public final class Conditions {
    /// A derived condition nests as deeply as it has parts.
    private static final int MOST_PARTS = 200;

    private Conditions() {}

    public static boolean readsOnly(Term term, Step step) {
        return term.columns().stream().allMatch(step.schema()::contains);
    }

    /// Terms that are all true exactly where the condition is.
    public static List<Term> conjuncts(Term condition) {
        return operands(condition, "and");
    }

    /// Terms of which one is true wherever the condition is.
    public static List<Term> disjuncts(Term condition) {
        return operands(condition, "or");
    }

    private static List<Term> operands(Term term, String operator) {
        List<Term> operands = new ArrayList<>();
        Deque<Term> pending = new ArrayDeque<>(List.of(term));
        while (!pending.isEmpty()) {
            Term next = pending.pop();
            if (next instanceof Term.Apply apply && (apply.is(operator) || apply.is(operator + "_kleene"))) {
                apply.arguments().reversed().forEach(pending::push);
            } else {
                operands.add(next);
            }
        }
        return operands;
    }

    /// What follows from `(a1 and b1) or (a2 and b2)` when only the `a`s are usable: `a1 or a2`. There is none
    /// if a branch has no usable part that cannot fail.
    public static Optional<Term> implied(Term disjunction, Predicate<Term> usable) {
        List<List<Term>> branches =
                disjuncts(disjunction).stream().map(Conditions::conjuncts).toList();
        if (branches.size() == 1 || branches.stream().mapToInt(List::size).sum() > MOST_PARTS) {
            return Optional.empty();
        }
        Set<Term> weakened = new LinkedHashSet<>();
        for (List<Term> branch : branches) {
            Optional<Term> part = branch.stream()
                    .filter(usable)
                    .filter(term -> !term.canFail())
                    .reduce((a, b) -> Catalog.call("and_kleene", a, b));
            if (part.isEmpty()) {
                return part;
            }
            weakened.add(part.get());
        }
        return weakened.stream().reduce((a, b) -> Catalog.call("or_kleene", a, b));
    }
}
