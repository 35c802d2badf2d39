package io.broadhead.lazy.optimizer;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Moves conditions below projections, sorts and group-bys, and tells a scan the conditions above it.
final class PushDownFilter {
    private PushDownFilter() {}

    static Optional<Step> apply(Step step) {
        if (!(step instanceof Step.Filter filter)) {
            return Optional.empty();
        }
        return switch (filter.input()) {
            case Step.Scan scan
            when scan.source().acceptsHints() && !scan.hints().equals(filter.conditions()) ->
                Optional.of(filter.withInput(new Step.Scan(scan.source(), scan.schema(), filter.conditions())));
            case Step.Project project -> push(filter, new Substitution(project.outputs())::apply);
            case Step.Sort sort when sort.top().isEmpty() -> push(filter, Optional::of);
            case Step.Aggregate aggregate
            when !aggregate.keys().isEmpty() && aggregate.dense().isEmpty() -> {
                // A float key stands for values that a condition can tell apart, such as the two zeros.
                List<Output> exactKeys = aggregate.keys().stream()
                        .filter(key -> !(key.term().type().decoded() instanceof DataType.Floating))
                        .toList();
                yield push(filter, new Substitution(exactKeys)::apply);
            }
            default -> Optional.empty();
        };
    }

    /// @param below a condition as it reads under the filter's input, if it can go there
    private static Optional<Step> push(Step.Filter filter, Function<Term, Optional<Term>> below) {
        List<Term> pushed = new ArrayList<>();
        List<Term> kept = new ArrayList<>();
        for (Term condition : filter.conditions()) {
            // A condition that can fail must not overtake one that shields it.
            below.apply(condition)
                    .filter(moved -> kept.isEmpty() || !condition.canFail())
                    .ifPresentOrElse(pushed::add, () -> kept.add(condition));
        }
        if (pushed.isEmpty()) {
            return Optional.empty();
        }
        Step moved = filter.input().mapInput(input -> Optimizer.settle(new Step.Filter(input, pushed)));
        return Optional.of(kept.isEmpty() ? moved : new Step.Filter(Optimizer.settle(moved), kept));
    }
}
