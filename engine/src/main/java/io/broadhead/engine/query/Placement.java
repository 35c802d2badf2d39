package io.broadhead.engine.query;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import org.jspecify.annotations.Nullable;

/// Where an operator runs, and why.
///
/// @param gpu null for the CPU
/// @param chooser what is told of the GPU's failures, which the CPU then makes up for; null if it was asked for by name
record Placement(
        @Nullable Backend gpu, String reason, @Nullable AutoDevice chooser) {
    /// Of an operator for which no GPU comes into question, and of which `explain()` says nothing.
    static final Placement NO_CHOICE = cpu("");

    static Placement cpu(String reason) {
        return new Placement(null, reason, null);
    }

    /// For a plan that runs on the CPU as a whole, of which only the fused stages are listed.
    static Placement ofStage(Node node, String reason) {
        return node instanceof Node.Fused ? cpu(reason) : NO_CHOICE;
    }

    /// A GPU that was asked for runs all that it can. The node's inputs are already placed.
    static Placement named(Node node, Backend gpu) {
        if (!node.hasChoice()) {
            return NO_CHOICE;
        }
        Operation operation = node.operation();
        if (computesNothing(operation)
                && node.inputs().stream()
                        .allMatch(input -> input.placement().gpu == null && !Transfers.liesOnlyOnGpu(input))) {
            return cpu("nothing to compute");
        }
        return gpu.refusal(operation).map(Placement::cpu).orElse(new Placement(gpu, "asked for", null));
    }

    /// Such an operation runs wherever its input lies.
    private static boolean computesNothing(Operation operation) {
        return switch (operation) {
            case Operation.Single(Step step) ->
                step instanceof Step.Limit
                        || step instanceof Step.Concat
                        || step instanceof Step.Beside
                        || step instanceof Step.Attach;
            case Stage.Projection projection ->
                projection.conditions().isEmpty()
                        && projection.outputs().stream().allMatch(output -> output.term() instanceof Term.Column);
            case Stage.Grouping _ -> false;
        };
    }

    Target target() {
        return gpu == null ? Target.CPU : gpu.target();
    }
}
