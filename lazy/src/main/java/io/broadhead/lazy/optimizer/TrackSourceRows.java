package io.broadhead.lazy.optimizer;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import io.broadhead.lazy.step.Window;
import java.util.stream.Stream;

/// Carries each row's source position through the steps that collect rows, where a later term can fail, so that its
/// error can name the row. This runs whether or not the plan was optimized.
public final class TrackSourceRows {
    private TrackSourceRows() {}

    public static Step apply(Step plan) {
        return Step.Project.keeping(visit(plan, false, false), plan.schema().names());
    }

    /// @param asked whether a step above can fail
    /// @param moved whether rows are collected between here and such a step
    private static Step visit(Step step, boolean asked, boolean moved) {
        return switch (step) {
            case Step.Scan scan ->
                moved
                        ? new Step.Scan(
                                scan.source(),
                                Schemas.plus(scan.schema(), Step.SOURCE_ROW, DataType.INT64),
                                scan.hints())
                        : scan;
            case Step.Aggregate _ -> step.mapInputs(input -> visit(input, needsRows(step), false));
            case JoinStep _, AsOfStep _, Step.Concat _, Step.Beside _, Step.Shared _ ->
                step.mapInputs(input -> visit(input, false, false));
            // These collect their input, which leaves each row where it was unless a filter lies below.
            case Step.Attach _, Window _ ->
                step.mapInputs(
                        input -> visit(input, asked, moved || (asked && step.contains(Step.Filter.class::isInstance))));
            case Step.Sort _, Step.Limit _, TableStep _ -> step.mapInputs(input -> visit(input, asked, asked));
            case Step.Filter _, Step.Unordered _ ->
                step.mapInputs(input -> visit(input, asked || needsRows(step), moved));
            case Step.Project project -> {
                Step input = visit(project.input(), asked || needsRows(step), moved);
                if (!asked || !input.schema().contains(Step.SOURCE_ROW)) {
                    yield project.withInput(input);
                }
                Output row = new Output(Step.SOURCE_ROW, new Term.Column(Step.SOURCE_ROW, DataType.INT64));
                yield new Step.Project(
                        input,
                        Stream.concat(project.outputs().stream(), Stream.of(row))
                                .toList());
            }
        };
    }

    private static boolean needsRows(Step step) {
        return step.contains(below -> below instanceof Step.Sort
                        || below instanceof Step.Limit
                        || below instanceof Step.Attach
                        || below instanceof TableStep)
                && step.terms().stream().anyMatch(Term::canFail);
    }
}
