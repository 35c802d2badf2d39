package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import io.broadhead.lazy.step.UniqueKeys;
import java.util.List;

/// Lets a group-by or a join give its rows in any order where no later step can tell.
final class DropUnobservedOrder {
    private final Demands<Boolean> shared = new Demands<>(Boolean::logicalOr);

    private DropUnobservedOrder() {}

    static Step apply(Step plan) {
        DropUnobservedOrder pass = new DropUnobservedOrder();
        return pass.shared.settle(() -> pass.visit(plan, true));
    }

    private Step visit(Step step, boolean observed) {
        return switch (step) {
            case Step.Unordered(Step input) -> visit(input, false);
            case Step.Aggregate(var input, var keys, var measures, var dense, boolean ordered) -> {
                boolean followsInput = (observed && ordered && !keys.isEmpty() && dense.isEmpty())
                        || measures.stream()
                                .anyMatch(measure -> measure.reduction().observesOrder());
                yield new Step.Aggregate(
                        visit(input, followsInput), keys, measures, dense, (observed && ordered) || dense.isPresent());
            }
            case JoinStep join -> {
                boolean ordered = observed && join.ordered();
                yield join.withOrder(ordered)
                        .withInputs(List.of(
                                visit(join.left(), ordered),
                                visit(join.right(), ordered && join.kind().givesPairs())));
            }
            // The right's order settles which of several equal times matches.
            case AsOfStep join -> join.withInputs(List.of(visit(join.left(), observed), visit(join.right(), true)));
            case Step.Shared part -> below(step, shared.add(part, observed));
            case TableStep whole -> below(step, whole.observesOrder(observed));
            case Step.Limit _, Step.Attach _, Step.Beside _ -> below(step, true);
            // A sort shows its input's order through its ties.
            case Step.Sort sort ->
                below(
                        step,
                        (observed || sort.top().isPresent())
                                && !UniqueKeys.always(
                                        sort.keys().stream()
                                                .map(Step.Ordering::column)
                                                .toList(),
                                        sort.input()));
            case Step.Scan _, Step.Filter _, Step.Project _, Step.Concat _ -> below(step, observed);
        };
    }

    private Step below(Step step, boolean observed) {
        return step.mapInputs(input -> visit(input, observed));
    }
}
