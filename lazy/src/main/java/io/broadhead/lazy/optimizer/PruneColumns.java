package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.HashSet;
import java.util.Set;

/// Removes every column and aggregate that the result does not need, down to the scan.
final class PruneColumns {
    private PruneColumns() {}

    static Step apply(Step plan) {
        return prune(plan, Set.copyOf(plan.schema().names()));
    }

    /// A step that gives at least the `needed` columns.
    private static Step prune(Step step, Set<String> needed) {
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
            case Step.Sort sort -> {
                Set<String> sorted = new HashSet<>(needed);
                sort.keys().forEach(key -> sorted.add(key.column()));
                yield sort.withInput(exactly(sort.input(), sorted));
            }
            case Step.Limit limit -> limit.withInput(exactly(limit.input(), needed));
            case Step.Filter _, Step.Attach _, Step.Unordered _ -> readingOnly(step, needed);
        };
    }

    private static Step readingOnly(Step step, Set<String> passedOn) {
        Set<String> needed = new HashSet<>(passedOn);
        step.terms().forEach(term -> needed.addAll(term.columns()));
        return step.mapInput(input -> prune(input, needed));
    }

    /// For steps that copy every column of their input.
    private static Step exactly(Step step, Set<String> needed) {
        Step pruned = prune(step, needed);
        return Step.Project.keeping(
                pruned, Schemas.filter(pruned.schema(), needed::contains).names());
    }
}
