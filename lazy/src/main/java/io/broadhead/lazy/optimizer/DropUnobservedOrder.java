package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.Step;

/// Lets a group-by give its groups in any order where no later step can tell.
final class DropUnobservedOrder {
    private DropUnobservedOrder() {}

    static Step apply(Step plan) {
        return visit(plan, true);
    }

    private static Step visit(Step step, boolean observed) {
        return switch (step) {
            case Step.Unordered(Step input) -> visit(input, false);
            case Step.Aggregate(var input, var keys, var measures, var dense, var _) -> {
                boolean followsInput = observed && !keys.isEmpty() && dense.isEmpty();
                yield new Step.Aggregate(
                        visit(input, followsInput), keys, measures, dense, observed || dense.isPresent());
            }
            case Step.Limit _, Step.Attach _ -> step.mapInput(input -> visit(input, true));
            // A sort shows its input's order through its ties.
            case Step.Scan _, Step.Filter _, Step.Project _, Step.Sort _ ->
                step.mapInput(input -> visit(input, observed));
        };
    }
}
