package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.optimizer.Optimizer;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Fuses each run of filters with the projection or aggregation above it.
final class Planner {
    private final Placement ofStages;
    private final boolean timed;
    private final Map<Integer, Node> shared = new HashMap<>();

    private Planner(Placement ofStages, boolean timed) {
        this.ofStages = ofStages;
        this.timed = timed;
    }

    /// A plan that is about to run.
    ///
    /// @param timed whether the nodes' meters are kept
    static Node plan(Step plan, Settings settings, boolean timed) {
        return new Placer(settings, timed, true).place(optimized(plan, settings));
    }

    /// The plan that the next run would have.
    static Node preview(Step plan, Settings settings) {
        return new Placer(settings, false, false).place(optimized(plan, settings));
    }

    /// The nodes of a plan, all on the CPU for one reason.
    static Node onCpu(Step plan, String reason, boolean timed) {
        return new Planner(Placement.cpu(reason), timed).node(plan);
    }

    private static Step optimized(Step plan, Settings settings) {
        return settings.optimize() ? Optimizer.optimize(plan) : plan;
    }

    private Node node(Step step) {
        return switch (step) {
            case Step.Scan scan -> new Node.Read(scan, new Meter(timed));
            case Step.Filter _, Step.Project _, Step.Aggregate _ -> fuse((Step.Unary) step);
            case Step.Unordered(Step input) -> node(input);
            case Step.Shared(var _, int number) -> {
                if (!shared.containsKey(number)) {
                    shared.put(number, single(step));
                }
                yield requireNonNull(shared.get(number));
            }
            default -> single(step);
        };
    }

    private Node single(Step step) {
        List<Node> inputs = new ArrayList<>();
        for (Step input : step.inputs()) {
            inputs.add(node(input));
        }
        return new Node.Single(step, inputs, Placement.NO_CHOICE, new Meter(timed));
    }

    private Node fuse(Step.Unary last) {
        List<Step> steps = new ArrayList<>(List.of(last));
        Step input = last.input();
        for (; input instanceof Step.Filter filter; input = filter.input()) {
            steps.add(filter);
        }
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
        return new Node.Fused(node(input), steps, stage, ofStages, new Meter(timed));
    }
}
