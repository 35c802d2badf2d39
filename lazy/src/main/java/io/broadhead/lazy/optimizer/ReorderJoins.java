package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/// Takes each run of inner joins apart into its inputs and conditions, and joins them again in the order
/// that [JoinSearch] finds cheapest.
///
/// A join stays as it is if its order is promised, or if it can fail, since it would then meet other rows.
final class ReorderJoins {
    private final Estimator estimator;
    private final List<Step> relations = new ArrayList<>();
    private final List<JoinKey> keys = new ArrayList<>();
    private final List<Term> conditions = new ArrayList<>();
    private final Set<String> taken = new HashSet<>();
    private int joins;

    private ReorderJoins(Estimator estimator) {
        this.estimator = estimator;
    }

    static Step apply(Step step, Estimator estimator) {
        if (!isMovable(step) || step.inputs().stream().noneMatch(ReorderJoins::leadsToJoin)) {
            return step.mapInputs(input -> apply(input, estimator));
        }
        ReorderJoins run = new ReorderJoins(estimator);
        List<Output> outputs = run.takeApart(step);
        return Step.Project.unlessIdentity(
                JoinSearch.cheapest(new JoinGraph(run.relations, run.keys, run.conditions, estimator)), outputs);
    }

    private static boolean isMovable(Step step) {
        return step instanceof JoinStep join
                && join.kind() == JoinStep.Kind.INNER
                && !join.ordered()
                && join.terms().stream().noneMatch(Term::canFail)
                && join.keys().stream()
                        .allMatch(key -> key.left().columns().size() == 1
                                && key.right().columns().size() == 1);
    }

    private static boolean leadsToJoin(Step step) {
        return step instanceof Step.Project project
                ? project.terms().stream().allMatch(Term.Column.class::isInstance) && leadsToJoin(project.input())
                : isMovable(step);
    }

    /// Gives a step's columns in terms of the relations' columns, whose names all differ.
    private List<Output> takeApart(Step step) {
        if (joins >= JoinGraph.MOST_RELATIONS - 1 || !leadsToJoin(step)) {
            return addRelation(apply(step, estimator));
        }
        if (step instanceof Step.Project project) {
            UnaryOperator<Term> below = renaming(takeApart(project.input()));
            return project.outputs().stream().map(output -> output.map(below)).toList();
        }
        JoinStep join = (JoinStep) step;
        joins++;
        List<Output> columns = new ArrayList<>(takeApart(join.left()));
        columns.addAll(takeApart(join.right()));
        JoinStep renamed = (JoinStep) join.mapTerms(renaming(columns));
        keys.addAll(renamed.keys());
        conditions.addAll(renamed.conditions());
        return columns;
    }

    private static UnaryOperator<Term> renaming(List<Output> columns) {
        Substitution substitution = new Substitution(columns);
        return term -> substitution.apply(term).orElseThrow();
    }

    private List<Output> addRelation(Step step) {
        List<Output> renamed = new ArrayList<>();
        List<Output> columns = new ArrayList<>();
        for (Output column : Output.all(step.schema())) {
            renamed.add(new Output(Output.freshName(column.name(), taken), column.term()));
            taken.add(renamed.getLast().name());
            columns.add(new Output(column.name(), renamed.getLast().reference()));
        }
        relations.add(Step.Project.unlessIdentity(step, renamed));
        return columns;
    }
}
