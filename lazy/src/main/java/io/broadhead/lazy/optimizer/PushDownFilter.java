package io.broadhead.lazy.optimizer;

import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Moves conditions below every step that they commute with, or into an inner join, and tells a scan the
/// conditions above it.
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
            case Step.Project project -> toInputs(filter, new Substitution(project.outputs())::apply);
            case Step.Sort sort when sort.top().isEmpty() -> toInputs(filter, Optional::of);
            case Step.Concat _, Step.Unordered _ -> toInputs(filter, Optional::of);
            case TableStep whole -> toInputs(filter, only(whole::commutesWith));
            case Step.Aggregate aggregate
            when !aggregate.keys().isEmpty() && aggregate.dense().isEmpty() -> {
                List<Output> exactKeys = aggregate.keys().stream()
                        .filter(key -> Keys.isExact(key.term()))
                        .toList();
                yield toInputs(filter, new Substitution(exactKeys)::apply);
            }
            case AsOfStep join ->
                push(
                        filter,
                        only(condition -> Conditions.readsOnly(condition, join.left())),
                        pushed -> join.mapLeft(left -> Optimizer.filtered(left, pushed)));
            case JoinStep join -> intoJoin(filter, join);
            default -> Optional.empty();
        };
    }

    /// A condition that can fail stays above a join, which may drop the rows that it would fail on. Only a join that is
    /// left
    /// with no keys takes it in, to narrow its search by.
    private static Optional<Step> intoJoin(Step.Filter filter, JoinStep join) {
        return switch (join.kind()) {
            case INNER ->
                push(
                        filter,
                        only(condition -> !condition.canFail()
                                || (join.keys().isEmpty()
                                        && filter.conditions().stream().allMatch(Term::canFail))),
                        pushed -> join.on(
                                join.keys(),
                                Stream.concat(join.conditions().stream(), pushed.stream())
                                        .toList()));
            case LEFT, SEMI, ANTI ->
                push(
                        filter,
                        only(condition -> Conditions.readsOnly(condition, join.left()) && !condition.canFail()),
                        pushed -> join.withInputs(List.of(Optimizer.filtered(join.left(), pushed), join.right())));
            case FULL -> Optional.empty();
        };
    }

    private static Function<Term, Optional<Term>> only(Predicate<Term> moves) {
        return condition -> Optional.of(condition).filter(moves);
    }

    private static Optional<Step> toInputs(Step.Filter filter, Function<Term, Optional<Term>> below) {
        return push(filter, below, pushed -> filter.input().mapInputs(input -> Optimizer.filtered(input, pushed)));
    }

    /// @param below a condition as it reads under the filter's input, if it can go there
    /// @param move the filter's input with such conditions under it
    private static Optional<Step> push(
            Step.Filter filter, Function<Term, Optional<Term>> below, Function<List<Term>, Step> move) {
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
        Step moved = move.apply(pushed);
        return Optional.of(kept.isEmpty() ? moved : new Step.Filter(Optimizer.settle(moved), kept));
    }
}
