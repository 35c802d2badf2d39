package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.optimizer.Optimizer;
import io.broadhead.lazy.optimizer.TrackSourceRows;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Fuses each run of filters with the projection or aggregation above it.
final class Planner {
    private final @Nullable Target target;

    private Planner(@Nullable Target target) {
        this.target = target;
    }

    static Node plan(Step plan, Settings settings) {
        return new Planner(settings.target())
                .node(TrackSourceRows.apply(settings.optimize() ? Optimizer.optimize(plan) : plan));
    }

    private Node node(Step step) {
        return switch (step) {
            case Step.Scan scan -> new Node.Read(scan, new Meter());
            case Step.Filter _, Step.Project _, Step.Aggregate _ -> fuse(step);
            case Step.Sort sort -> new Node.Sort(node(sort.input()), sort, new Meter());
            case Step.Limit limit -> new Node.Limit(node(limit.input()), limit, new Meter());
            case Step.Attach attach -> new Node.Attach(node(attach.input()), attach, new Meter());
            case Step.Unordered(Step input) -> node(input);
        };
    }

    private Node fuse(Step last) {
        List<Step> steps = new ArrayList<>(List.of(last));
        while (steps.getLast().input() instanceof Step.Filter filter) {
            steps.add(filter);
        }
        Step input = requireNonNull(steps.getLast().input());
        List<Term> conditions = steps.reversed().stream()
                .filter(Step.Filter.class::isInstance)
                .flatMap(filter -> filter.terms().stream())
                .toList();
        Stage stage = last instanceof Step.Aggregate aggregate
                ? new Stage.Grouping(input.schema(), conditions, new AggregatePlan(aggregate))
                : new Stage.Projection(
                        input.schema(),
                        conditions,
                        last instanceof Step.Project project ? project.outputs() : Output.all(input.schema()));
        return new Node.Fused(node(input), steps, stage, Placement.choose(stage, target), new Meter());
    }
}
