package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.Step;
import java.util.Optional;
import java.util.OptionalLong;

/// Moves a limit below projections, and turns a sort under it into a top-k.
final class PushDownLimit {
    private PushDownLimit() {}

    static Optional<Step> apply(Step step) {
        if (!(step instanceof Step.Limit limit)) {
            return Optional.empty();
        }
        return switch (limit.input()) {
            case Step.Project project ->
                Optional.of(project.mapInput(input -> Optimizer.settle(limit.withInput(input))));
            case Step.Sort sort
            when limit.end() < sort.top().orElse(Long.MAX_VALUE) -> {
                Step top = new Step.Sort(sort.input(), sort.keys(), OptionalLong.of(limit.end()));
                yield Optional.of(limit.offset() == 0 ? top : limit.withInput(top));
            }
            default -> Optional.empty();
        };
    }
}
