package io.broadhead.lazy.optimizer;

import io.broadhead.expr.DataType;
import io.broadhead.lazy.scan.FieldPath;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.Explode;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Tells each scan which fields of its structs the result needs. Types stay as they are, and a source may give
/// nulls for the other fields.
final class PruneFields {
    private PruneFields() {}

    static Step apply(Step plan) {
        return plan.contains(step -> step instanceof Step.Scan scan && hasNestedColumns(scan))
                ? prune(plan, whole(plan).collect(Collectors.toSet()))
                : plan;
    }

    private static boolean hasNestedColumns(Step.Scan scan) {
        return scan.schema().dtypes().stream().anyMatch(type -> type.decoded() instanceof DataType.Nested);
    }

    private static Step prune(Step step, Set<FieldPath> needed) {
        if (step instanceof Step.Scan(var source, var schema, var hints)) {
            return new Step.Scan(source.needingOnly(needed), schema, hints);
        }
        Stream<FieldPath> used = step.terms().stream().flatMap(FieldPath::allIn);
        Stream<FieldPath> below = switch (step) {
            case Step.Project project -> project.outputs().stream().flatMap(output -> sources(output, needed));
            case Step.Aggregate _ -> used;
            case Step.Sort sort ->
                Stream.concat(needed.stream(), sort.keys().stream().map(key -> FieldPath.of(key.column())));
            case Step.Filter _, Step.Limit _, Step.Unordered _, Step.Concat _, Explode _, JoinStep _, AsOfStep _ ->
                Stream.concat(needed.stream(), used);
            default -> step.inputs().stream().flatMap(PruneFields::whole);
        };
        Set<FieldPath> ofInputs = below.collect(Collectors.toSet());
        return step.mapInputs(input -> prune(input, ofInputs));
    }

    /// An output that only renames a column or a field needs no more of it than is needed of the output.
    private static Stream<FieldPath> sources(Output output, Set<FieldPath> needed) {
        return FieldPath.of(output.term())
                .filter(_ -> output.term().type().decoded() instanceof DataType.Nested)
                .map(source -> needed.stream()
                        .filter(path -> path.column().equals(output.name()))
                        .map(path -> source.then(path.fields())))
                .orElseGet(() -> FieldPath.allIn(output.term()));
    }

    private static Stream<FieldPath> whole(Step step) {
        return step.schema().names().stream().map(FieldPath::of);
    }
}
