package io.broadhead.lazy.optimizer;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Conditions;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// Where one key of a group-by identifies the source row that text keys come from, groups without those,
/// and joins them on afterwards. Their text is then neither carried through joins nor hashed.
final class DeferDependentKeys {
    /// Columns of one scan, named as a step above it has them. The first is the key.
    private record Lineage(Step.Scan scan, List<Output> columns) {}

    private DeferDependentKeys() {}

    static Step apply(Step plan) {
        Step step = plan.mapInputs(DeferDependentKeys::apply);
        if (!(step instanceof Step.Aggregate aggregate) || !aggregate.input().contains(JoinStep.class::isInstance)) {
            return step;
        }
        List<Output> columns = aggregate.keys().stream()
                .filter(key -> key.term() instanceof Term.Column && Keys.isExact(key.term()))
                .toList();
        return columns.stream()
                .flatMap(key -> trace(
                        aggregate.input(),
                        Stream.concat(Stream.of(key), columns.stream().filter(other -> !other.equals(key)))
                                .toList())
                        .stream())
                .filter(lineage -> lineage.columns.stream()
                        .skip(1)
                        .anyMatch(column -> column.term().type().equals(DataType.STRING)))
                .filter(lineage -> lineage.scan.source().isKey(name(lineage.columns.getFirst())))
                .findFirst()
                .map(lineage -> defer(aggregate, lineage))
                .orElse(step);
    }

    private static String name(Output column) {
        return ((Term.Column) column.term()).name();
    }

    /// Follows columns down to the scan of the first, and drops those that part from it.
    private static Optional<Lineage> trace(Step step, List<Output> columns) {
        return switch (step) {
            case Step.Scan scan -> Optional.of(new Lineage(scan, columns));
            case Step.Filter filter -> trace(filter.input(), columns);
            case Step.Project project ->
                follow(project.input(), columns, name -> Output.origin(project.outputs(), name));
            case JoinStep join
            when join.kind() != JoinStep.Kind.FULL -> {
                boolean onRight = join.kind() == JoinStep.Kind.INNER
                        && Conditions.readsOnly(columns.getFirst().term(), join.right());
                Step side = onRight ? join.right() : join.left();
                List<Output> own = Output.all(side.schema());
                yield follow(side, columns, name -> Output.origin(own, name));
            }
            default -> Optional.empty();
        };
    }

    private static Optional<Lineage> follow(
            Step input, List<Output> columns, Function<String, Optional<Term.Column>> origin) {
        if (origin.apply(name(columns.getFirst())).isEmpty()) {
            return Optional.empty();
        }
        return trace(
                input,
                columns.stream()
                        .flatMap(column ->
                                origin.apply(name(column)).map(below -> new Output(column.name(), below)).stream())
                        .toList());
    }

    private static Step defer(Step.Aggregate step, Lineage lineage) {
        Output key = lineage.columns.getFirst();
        List<Output> deferred = lineage.columns.subList(1, lineage.columns.size());
        List<Output> kept = step.keys().stream()
                .filter(other ->
                        deferred.stream().noneMatch(column -> column.name().equals(other.name())))
                .toList();
        Output again = new Output(Output.freshName(key.name(), step.schema().names()), key.term());
        Step groups = new Step.Aggregate(step.input(), kept, step.measures(), step.dense(), step.ordered());
        Step rows = new Step.Project(
                lineage.scan, Stream.concat(Stream.of(again), deferred.stream()).toList());
        Step joined = new JoinStep(
                groups,
                rows,
                JoinStep.Kind.INNER,
                List.of(new JoinKey(key.reference(), again.reference())),
                List.of(),
                step.ordered(),
                false);
        return Step.Project.keeping(joined, step.schema().names());
    }
}
