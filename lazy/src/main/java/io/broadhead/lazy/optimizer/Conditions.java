package io.broadhead.lazy.optimizer;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/// What rules ask of Boolean terms.
final class Conditions {
    private Conditions() {}

    static boolean readsOnly(Term term, Step step) {
        return term.columns().stream().allMatch(step.schema()::contains);
    }

    /// Terms that are all true exactly where the condition is.
    static List<Term> conjuncts(Term condition) {
        return operands(condition, "and");
    }

    /// Terms of which one is true wherever the condition is.
    static List<Term> disjuncts(Term condition) {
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

    /// Whether a condition is never true of a row in which all of a step's columns are null.
    static boolean rejectsNullsOf(Term condition, Step step) {
        Schema schema = step.schema();
        Term onNulls = condition.rewrite(
                term -> term instanceof Term.Column(String name, DataType type) && schema.contains(name)
                        ? new Term.Constant(Scalar.of(type, null))
                        : term);
        return conjuncts(onNulls).stream().anyMatch(Conditions::isNeverTrue);
    }

    private static boolean isNeverTrue(Term condition) {
        List<Term> branches = disjuncts(condition);
        if (branches.size() > 1) {
            return branches.stream()
                    .allMatch(branch -> conjuncts(branch).stream().anyMatch(Conditions::isNeverTrue));
        }
        Value value = Lowering.forAnyRow(condition);
        return value.valid().isFalse() || value.word().isFalse();
    }
}
