package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Rewrites steps into ones that give the same rows with less work.
public final class Optimizer {
    /// Each looks at one step whose inputs are already rewritten, and gives nothing where it does not apply.
    private static final List<Function<Step, Optional<Step>>> LOCAL_RULES = List.of(
            FuseFilters::apply,
            SimplifyOuterJoins::apply,
            PushDownFilter::apply,
            SplitJoinConditions::apply,
            MergeProjections::apply,
            PushDownLimit::apply);

    private Optimizer() {}

    public static Step optimize(Step plan) {
        return PruneFields.apply(rearrange(plan));
    }

    private static Step rearrange(Step plan) {
        if (!plan.contains(step -> step.inputs().size() > 1)) {
            return PruneColumns.apply(rewrite(DropUnobservedOrder.apply(plan)));
        }
        // Parts are shared once filters have sunk into them, and before what is asked of each makes them differ.
        Step shared = ShareSubplans.apply(rewrite(plan));
        Step filtered =
                DeriveKeyFilters.apply(DeriveFromDisjunctions.apply(rewrite(DropUnobservedOrder.apply(shared))));
        Estimator estimator = new Estimator();
        Step ordered = ChooseBuildSides.apply(
                ReorderJoins.apply(PruneColumns.apply(DeferDependentKeys.apply(filtered)), estimator), estimator);
        return PruneColumns.apply(rewrite(ordered));
    }

    private static Step rewrite(Step step) {
        return settle(FoldConstants.apply(step.mapInputs(Optimizer::rewrite)));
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

    /// A step under more conditions, which sink as far as they can.
    static Step filtered(Step step, List<Term> conditions) {
        return conditions.isEmpty() ? step : settle(new Step.Filter(step, conditions));
    }
}
