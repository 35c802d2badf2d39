package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;

/// Makes a join hold its left input in memory where that is cheaper and the promised order allows. A semi join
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
        double handicap = join.kind() == JoinStep.Kind.LEFT ? 1.5 : 1;
        double holdingLeft = cost(join.swapped(), !join.kind().keepsUnmatchedRight(), estimator);
        return ((JoinStep) chosen)
                .buildingLeft(handicap * holdingLeft < cost(join, !join.kind().keepsUnmatchedLeft(), estimator));
    }

    /// The work of holding the right input, whose keys may then filter the left.
    private static double cost(JoinStep join, boolean filtersLeft, Estimator estimator) {
        double holding = JoinSearch.BUILD * estimator.rows(join.right()) + estimator.avoidableWork(join.right());
        return holding
                + estimator.rows(join.left())
                + estimator.avoidableWork(join.left()) * (filtersLeft ? estimator.passing(join) : 1);
    }
}
