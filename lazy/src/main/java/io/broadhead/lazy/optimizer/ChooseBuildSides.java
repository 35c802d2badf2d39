package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;

/// Makes a join hold its left input in memory where that is the smaller one and the promised order allows. A semi join
/// that holds its left tests every pair, so one whose condition can fail does not.
final class ChooseBuildSides {
    private ChooseBuildSides() {}

    static Step apply(Step step, Estimator estimator) {
        Step chosen = step.mapInputs(input -> apply(input, estimator));
        if (!(step instanceof JoinStep join)
                || (join.kind().givesPairs()
                        ? join.ordered()
                        : join.conditions().stream().anyMatch(Term::canFail))) {
            return chosen;
        }
        // A left join that holds its left input cannot stream its result, so the gain must be clear.
        double handicap = join.kind() == JoinStep.Kind.LEFT ? 2 : 1;
        return ((JoinStep) chosen).buildingLeft(handicap * estimator.rows(join.left()) < estimator.rows(join.right()));
    }
}
