package io.broadhead.lazy.step;

import io.broadhead.expr.typed.Term;
import java.util.List;

/// What a plan proves about keys that do not repeat.
public final class UniqueKeys {
    private UniqueKeys() {}

    /// Whether no two of a step's rows are the same in all these columns.
    public static boolean always(List<String> columns, Step step) {
        return holds(columns, step, false);
    }

    /// Whether that is so of the rows that have no null in them, which is all that a join needs.
    public static boolean unlessNull(List<String> columns, Step step) {
        return holds(columns, step, true);
    }

    private static boolean holds(List<String> columns, Step step, boolean nullsAside) {
        return switch (step) {
            case Step.Aggregate aggregate -> aggregate.keys().stream().allMatch(key -> columns.contains(key.name()));
            case Distinct distinct -> columns.containsAll(distinct.keys());
            // The keys that are validated are copies of a join's.
            case Validate(Step.Project project, List<String> keys, var _) ->
                nullsAside && terms(project, columns).containsAll(terms(project, keys));
            case Step.Project project ->
                holds(
                        columns.stream()
                                .flatMap(column -> Output.origin(project.outputs(), column).stream())
                                .map(Term.Column::name)
                                .toList(),
                        project.input(),
                        nullsAside);
            case Step.Filter _, Step.Shared _ -> holds(columns, step.inputs().getFirst(), nullsAside);
            default -> false;
        };
    }

    private static List<Term> terms(Step.Project project, List<String> columns) {
        return project.outputs().stream()
                .filter(output -> columns.contains(output.name()))
                .map(Output::term)
                .toList();
    }
}
