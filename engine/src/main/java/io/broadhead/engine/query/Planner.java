package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.optimizer.Optimizer;
import io.broadhead.lazy.optimizer.TrackSourceRows;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/// Fuses each run of filters with the projection or aggregation above it, and places each operator on a device.
final class Planner {
    private static final Placement ASKED_FOR = Placement.cpu("asked for");
    private static final Placement NO_GPU = Placement.cpu("this machine has no GPU");

    private final Placement ofStages;
    private final boolean timed;
    private final Map<Integer, Node> shared = new HashMap<>();

    private Planner(Placement ofStages, boolean timed) {
        this.ofStages = ofStages;
        this.timed = timed;
    }

    /// @param timed whether the nodes' meters are kept
    static Node plan(Step plan, Settings settings, boolean timed) {
        Step optimized = settings.optimize() ? Optimizer.optimize(plan) : plan;
        Node tracked = placed(TrackSourceRows.apply(optimized), settings, timed);
        if (!tracked.usesGpu()
                || tracked.upwards().stream().noneMatch(node -> node.schema().contains(Step.SOURCE_ROW))) {
            return tracked;
        }
        // A plan that fails on a GPU runs again on the CPU, so only that run needs the rows' numbers.
        Node untracked = placed(optimized, settings, timed);
        return untracked.usesGpu() ? untracked : tracked;
    }

    private static Node placed(Step plan, Settings settings, boolean timed) {
        Target asked = settings.target();
        Node onCpu = new Planner(asked == null ? NO_GPU : ASKED_FOR, timed).node(plan);
        if (asked == null) {
            return AutoDevice.current()
                    .map(device -> Router.place(onCpu, device, settings))
                    .map(placements -> placed(onCpu, (node, _) -> placements.apply(node)))
                    .orElse(onCpu);
        }
        return asked == Target.CPU ? onCpu : placed(onCpu, (_, over) -> Placement.named(over, Backend.of(asked)));
    }

    /// @param place is given each node as it was, and over its inputs as they are now placed
    private static Node placed(Node root, BiFunction<Node, Node, Placement> place) {
        IdentityHashMap<Node, Node> placed = new IdentityHashMap<>();
        for (Node node : root.upwards()) {
            List<Node> inputs = node.inputs().stream()
                    .map(input -> requireNonNull(placed.get(input)))
                    .toList();
            placed.put(node, node.with(inputs, place.apply(node, node.with(inputs, node.placement()))));
        }
        return requireNonNull(placed.get(root));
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
