package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.engine.route.Crossovers;
import io.broadhead.lazy.optimizer.TrackSourceRows;
import io.broadhead.lazy.step.Step;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/// Places each operator of an optimized plan on a device: the one that was asked for, or as the [Router] says.
///
/// @param timed whether the nodes' meters are kept
/// @param runs false if the plan is only shown
record Placer(Settings settings, boolean timed, boolean runs) {
    private static final double NANOS_PER_MILLI = 1e6;

    /// @param saved the nanoseconds that the router expects to save over the CPU alone
    private record Placed(Node root, double saved) {}

    Node place(Step plan) {
        Step tracked = TrackSourceRows.apply(plan);
        if (settings.target() == Target.CPU) {
            return Planner.onCpu(tracked, "asked for", timed);
        }
        if (settings.target() instanceof Target asked) {
            Backend gpu = Backend.of(asked);
            return preferUntracked(
                            tracked, plan, root -> new Placed(placed(root, (_, over) -> Placement.named(over, gpu)), 0))
                    .root;
        }
        if (!(AutoDevice.current().orElse(null) instanceof AutoDevice device)) {
            return Planner.onCpu(tracked, "this machine has no GPU", timed);
        }
        Placed routed = preferUntracked(tracked, plan, root -> routed(root, device));
        if (!routed.root.usesGpu()) {
            return routed.root;
        }
        if (costOfCompiling(routed, device).orElse(null) instanceof String objection) {
            return Planner.onCpu(tracked, objection, timed);
        }
        Crossovers table = device.table();
        device.open();
        return device.trouble().isEmpty() && device.table().equals(table) ? routed.root : place(plan);
    }

    /// A plan that fails on a GPU runs again on the CPU, so only that run needs the rows' numbers.
    private Placed preferUntracked(Step tracked, Step plain, Function<Node, Placed> place) {
        Placed first = place.apply(Planner.onCpu(tracked, "", timed));
        if (!first.root.usesGpu()
                || first.root.upwards().stream().noneMatch(node -> node.schema().contains(Step.SOURCE_ROW))) {
            return first;
        }
        Placed untracked = place.apply(Planner.onCpu(plain, "", timed));
        return untracked.root.usesGpu() ? untracked : first;
    }

    private Placed routed(Node root, AutoDevice device) {
        Router.Route route = Router.route(root, device, settings);
        return new Placed(placed(root, (node, _) -> route.placements().apply(node)), route.saved());
    }

    /// Why the plan's programs are not worth compiling yet, if they are not.
    private Optional<String> costOfCompiling(Placed plan, AutoDevice device) {
        Set<Integer> programs = new HashSet<>();
        for (Node node : plan.root.upwards()) {
            if (node.placement().gpu() instanceof Backend gpu) {
                programs.addAll(gpu.newPrograms(node.operation()));
            }
        }
        double cost = programs.size() * device.table().compileNanos();
        double saved = device.forgone().of(programs) + plan.saved;
        if (cost == 0 || saved >= cost) {
            return Optional.empty();
        }
        if (runs) {
            device.forgone().add(programs, plan.saved);
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "compiling its kernels would take about %,.0f ms, and its runs so far would have saved %,.0f ms on %s",
                cost / NANOS_PER_MILLI,
                saved / NANOS_PER_MILLI,
                device.target()));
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
}
