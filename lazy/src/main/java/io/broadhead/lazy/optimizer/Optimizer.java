package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Rewrites steps into ones that give the same rows with less work.
public final class Optimizer {
    /// Each looks at one step whose input is already rewritten, and gives nothing where it does not apply.
    private static final List<Function<Step, Optional<Step>>> LOCAL_RULES =
            List.of(FuseFilters::apply, PushDownFilter::apply, MergeProjections::apply, PushDownLimit::apply);

    private Optimizer() {}

    public static Step optimize(Step plan) {
        return PruneColumns.apply(rewrite(DropUnobservedOrder.apply(plan)));
    }

    private static Step rewrite(Step step) {
        return settle(FoldConstants.apply(step.mapInput(Optimizer::rewrite)));
    }

    /// Applies rules to a step until none fits. Rules call this for each step that they put below their result.
    static Step settle(Step step) {
        for (Function<Step, Optional<Step>> rule : LOCAL_RULES) {
            Optional<Step> rewritten = rule.apply(step);
            if (rewritten.isPresent()) {
                return settle(rewritten.get());
            }
        }
        return step;
    }
}
