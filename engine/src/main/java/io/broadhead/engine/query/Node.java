package io.broadhead.engine.query;

import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// One operator of a plan that is ready to run.
sealed interface Node {
    /// The steps that it does, last first.
    List<Step> steps();

    List<Node> inputs();

    Meter meter();

    Placement placement();

    default Operation operation() {
        return this instanceof Fused fused ? fused.stage : new Operation.Single(steps().getFirst());
    }

    /// Whether it does work that a device could do.
    default boolean hasChoice() {
        return !(this instanceof Read || steps().getFirst() instanceof Step.Shared);
    }

    /// Whether it, or any node below it, is placed on a GPU.
    default boolean usesGpu() {
        return upwards().stream().anyMatch(node -> node.placement().gpu() != null);
    }

    /// The rows of the largest source under it.
    default long mostRows() {
        return upwards().stream()
                .mapToLong(
                        below -> below instanceof Read read ? read.step.source().estimatedRows() : 0)
                .max()
                .orElseThrow();
    }

    /// This node over other inputs, and placed anew.
    default Node with(List<Node> inputs, Placement placement) {
        return switch (this) {
            case Read read -> read;
            case Fused fused -> new Fused(inputs.getFirst(), fused.steps, fused.stage, placement, fused.meter);
            case Single single -> new Single(single.step, inputs, placement, single.meter);
        };
    }

    default Schema schema() {
        return steps().getFirst().schema();
    }

    /// Whether each of its rows stands where it stood in the query's source.
    default boolean keepsPositions() {
        return switch (this) {
            case Read _ -> true;
            case Fused fused -> fused.keepsRows() && fused.input.keepsPositions();
            case Single single ->
                (single.step instanceof Step.Attach || single.step instanceof Window)
                        && single.input().keepsPositions();
        };
    }

    /// This node and those below it, each once, and after its inputs.
    default List<Node> upwards() {
        Map<Meter, Node> nodes = new LinkedHashMap<>();
        addUpwards(nodes);
        return List.copyOf(nodes.values());
    }

    private void addUpwards(Map<Meter, Node> nodes) {
        if (!nodes.containsKey(meter())) {
            for (Node input : inputs()) {
                input.addUpwards(nodes);
            }
            nodes.put(meter(), this);
        }
    }

    record Read(Step.Scan step, Meter meter) implements Node {
        @Override
        public List<Step> steps() {
            return List.of(step);
        }

        @Override
        public List<Node> inputs() {
            return List.of();
        }

        @Override
        public Placement placement() {
            return Placement.NO_CHOICE;
        }
    }

    record Fused(Node input, List<Step> steps, Stage stage, Placement placement, Meter meter) implements Node {
        @Override
        public List<Node> inputs() {
            return List.of(input);
        }

        boolean keepsRows() {
            return stage instanceof Stage.Projection && stage.conditions().isEmpty();
        }
    }

    /// A step that is an operator of its own.
    record Single(Step step, List<Node> inputs, Placement placement, Meter meter) implements Node {
        @Override
        public List<Step> steps() {
            return List.of(step);
        }

        Node input() {
            return inputs.getFirst();
        }
    }
}
