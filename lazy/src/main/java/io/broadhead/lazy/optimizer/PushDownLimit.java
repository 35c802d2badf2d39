package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Pick;
import io.broadhead.lazy.step.RowIndex;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/// Moves a limit below steps that keep their rows in place, copies it below those that never drop one, and
/// turns a sort under it into a top-k.
final class PushDownLimit {
    private PushDownLimit() {}

    static Optional<Step> apply(Step step) {
        if (step instanceof Pick(Step.Project project, Pick.FromEnd tail)) {
            return Optional.of(project.mapInputs(input -> Optimizer.settle(new Pick(input, tail))));
        }
        if (!(step instanceof Step.Limit limit)) {
            return Optional.empty();
        }
        UnaryOperator<Step> moved = input -> Optimizer.settle(limit.withInput(input));
        return switch (limit.input()) {
            case Step.Project _, Step.Beside _ -> Optional.of(limit.input().mapInputs(moved));
            case AsOfStep join -> Optional.of(join.mapLeft(moved));
            case Step.Limit inner ->
                Optional.of(new Step.Limit(
                        inner.input(),
                        Math.min(limit.offset(), inner.end() - inner.offset()) + inner.offset(),
                        Math.clamp(inner.count() - limit.offset(), 0, limit.count())));
            case Step.Sort sort
            when limit.end() < sort.top().orElse(Long.MAX_VALUE) -> {
                Step top = new Step.Sort(sort.input(), sort.keys(), OptionalLong.of(limit.end()));
                yield Optional.of(limit.offset() == 0 ? top : limit.withInput(top));
            }
            case Step.Concat concat
            when concat.inputs().stream().anyMatch(input -> exceeds(input, limit)) ->
                Optional.of(limit.withInput(concat.mapInputs(input -> capped(input, limit))));
            case RowIndex index
            when exceeds(index.input(), limit) ->
                Optional.of(limit.withInput(index.withInput(capped(index.input(), limit))));
            case JoinStep join
            when join.kind() == JoinStep.Kind.LEFT && exceeds(join.left(), limit) ->
                Optional.of(limit.withInput(join.withInputs(List.of(capped(join.left(), limit), join.right()))));
            case Window window -> {
                Step.Limit deciding = new Step.Limit(window.input(), 0, window.rowsDeciding(limit.end()));
                yield deciding.end() < Long.MAX_VALUE && exceeds(window.input(), deciding)
                        ? Optional.of(limit.withInput(window.withInput(Optimizer.settle(deciding))))
                        : Optional.empty();
            }
            default -> Optional.empty();
        };
    }

    private static Step capped(Step step, Step.Limit limit) {
        return exceeds(step, limit) ? Optimizer.settle(new Step.Limit(step, 0, limit.end())) : step;
    }

    /// Whether a step may give rows past those that matter to a limit.
    private static boolean exceeds(Step step, Step.Limit limit) {
        return switch (step) {
            case Step.Limit inner -> inner.count() > limit.end();
            case Step.Sort sort -> sort.top().orElse(Long.MAX_VALUE) > limit.end();
            case Step.Project _, AsOfStep _ -> exceeds(step.inputs().getFirst(), limit);
            case Step.Beside beside -> beside.inputs().stream().anyMatch(input -> exceeds(input, limit));
            default -> limit.end() < Long.MAX_VALUE;
        };
    }
}
