package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import io.broadhead.lazy.step.Window;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/// Removes every column and aggregate that the result does not need, down to the scans.
final class PruneColumns {
    private final Demands<Set<String>> shared = new Demands<>(PruneColumns::union);

    private PruneColumns() {}

    static Step apply(Step plan) {
        PruneColumns pass = new PruneColumns();
        return pass.shared.settle(
                () -> pass.prune(plan, Set.copyOf(plan.schema().names())));
    }

    /// A step that gives at least those of the `needed` columns that it has.
    private Step prune(Step step, Set<String> needed) {
        return switch (step) {
            case Step.Scan scan ->
                new Step.Scan(scan.source(), Schemas.filter(scan.schema(), needed::contains), scan.hints());
            case Step.Project project ->
                readingOnly(
                        new Step.Project(
                                project.input(),
                                project.outputs().stream()
                                        .filter(output -> needed.contains(output.name()))
                                        .toList()),
                        Set.of());
            case Step.Aggregate(var input, var keys, var measures, var dense, boolean ordered) -> {
                var used = measures.stream()
                        .filter(measure -> needed.contains(measure.name()))
                        .toList();
                yield readingOnly(new Step.Aggregate(input, keys, used, dense, ordered), Set.of());
            }
            case Step.Sort sort ->
                copyingOnly(
                        step,
                        union(
                                needed,
                                sort.keys().stream().map(Step.Ordering::column).toList()));
            case TableStep whole -> {
                TableStep kept = whole.keeping(needed);
                yield kept instanceof Window window && window.addsNothing()
                        ? prune(window.input(), needed)
                        : copyingOnly(kept, union(needed, kept.reads()));
            }
            case Step.Shared part ->
                copyingOnly(
                        step,
                        shared.add(
                                part,
                                Set.copyOf(Schemas.filter(step.schema(), needed::contains)
                                        .names())));
            case JoinStep _, AsOfStep _ -> copyingOnly(step, withTerms(step, needed));
            case Step.Limit _, Step.Concat _, Step.Beside _ -> copyingOnly(step, needed);
            case Step.Filter _, Step.Attach _, Step.Unordered _ -> readingOnly(step, needed);
        };
    }

    private static Set<String> union(Set<String> some, Collection<String> more) {
        Set<String> all = new HashSet<>(some);
        all.addAll(more);
        return all;
    }

    private static Set<String> withTerms(Step step, Set<String> passedOn) {
        return union(
                passedOn,
                step.terms().stream().flatMap(term -> term.columns().stream()).toList());
    }

    private Step readingOnly(Step step, Set<String> passedOn) {
        Set<String> needed = withTerms(step, passedOn);
        return step.mapInputs(input -> prune(input, needed));
    }

    /// For steps that copy every column of their inputs.
    private Step copyingOnly(Step step, Set<String> needed) {
        return step.mapInputs(input -> {
            Step pruned = prune(input, needed);
            return Step.Project.keeping(
                    pruned, Schemas.filter(input.schema(), needed::contains).names());
        });
    }
}
