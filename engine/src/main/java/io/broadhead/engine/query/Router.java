package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.engine.route.Charge;
import io.broadhead.engine.route.Charges;
import io.broadhead.engine.route.Crossovers;
import io.broadhead.engine.route.Crossovers.Cost;
import io.broadhead.lazy.optimizer.Estimator;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/// Places each operator of a plan on the CPU or on the machine's GPU, so that the whole costs least by a table of
/// crossovers. Moving rows between the two has its cost, so a cheap operator stays where its neighbours are.
final class Router {
    /// The least time in which a node and those below it give their rows, if the node is on each device.
    private record Times(double cpu, double gpu) {}

    private final AutoDevice device;
    private final Backend backend;
    private final Crossovers table;
    private final int threads;
    private final ToDoubleFunction<Step> rows;
    private final Transfers transfers;

    /// Why a node may not go to the GPU.
    private final IdentityHashMap<Node, String> barred = new IdentityHashMap<>();

    private final IdentityHashMap<Node, List<Charge>> charges = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Times> times = new IdentityHashMap<>();
    private final Set<Node> onGpu = Collections.newSetFromMap(new IdentityHashMap<>());

    private Router(AutoDevice device, Backend backend, Settings settings, Node root) {
        this.device = device;
        this.backend = backend;
        this.table = device.table();
        this.threads = threads(settings);
        // Taking a sample would fetch a column from the GPU.
        this.rows = readsResults(root) ? Router::mostRows : new Estimator()::rows;
        this.transfers = new Transfers(table, rows, root, MemoryBudget.mostBytes(settings.memoryLimit()));
    }

    /// Where each node of a plan goes, and the nanoseconds that this saves over the CPU alone.
    record Route(Function<Node, Placement> placements, double saved) {
        static Route onCpu(String reason) {
            return new Route(node -> Placement.ofStage(node, reason), 0);
        }
    }

    /// Routes a plan that names no device. The GPU is not opened.
    static Route route(Node root, AutoDevice device, Settings settings) {
        if (device.trouble().orElse(null) instanceof String trouble) {
            return Route.onCpu(trouble);
        }
        if (isHopeless(root, device, settings)) {
            return Route.onCpu(device.target() + " wins no stage on so few rows");
        }
        if (!(device.backend().orElse(null) instanceof Backend gpu)) {
            return Route.onCpu(device.trouble().orElseThrow());
        }
        List<Node> nodes = root.upwards();
        Router router = new Router(device, gpu, settings, root);
        for (Node node : nodes) {
            if (node.steps().getFirst() instanceof Step.Limit) {
                router.barStreaming(node.inputs().getFirst());
            }
        }
        do {
            router.decide(root, nodes);
        } while (router.barRefused());
        return new Route(router::placement, router.saved(root, nodes));
    }

    /// Estimates take samples, which would show in the time of a small query. So this first supposes that no step drops
    /// a row.
    private static boolean isHopeless(Node root, AutoDevice device, Settings settings) {
        return !readsResults(root)
                && (!device.mayWin(root.mostRows())
                        || root.upwards().stream()
                                .map(node -> device.table()
                                        .cost(Charges.of(node.steps(), Router::mostRows), threads(settings)))
                                .allMatch(cost -> cost.crossover() >= 1));
    }

    private static boolean readsResults(Node root) {
        return root.upwards().stream().anyMatch(Transfers::liesOnlyOnGpu);
    }

    private static double mostRows(Step step) {
        return switch (step) {
            case Step.Scan scan -> (double) scan.source().estimatedRows();
            case Step.Aggregate aggregate when aggregate.keys().isEmpty() -> 1;
            default ->
                step.inputs().stream().mapToDouble(Router::mostRows).max().orElseThrow();
        };
    }

    private static int threads(Settings settings) {
        return Math.min(settings.threads(), Runtime.getRuntime().availableProcessors());
    }

    private void decide(Node root, List<Node> nodes) {
        onGpu.clear();
        for (Node node : nodes) {
            Cost own = cost(node);
            double cpu = own.cpu();
            double gpu = node.hasChoice() && !barred.containsKey(node)
                    ? own.gpu() + own.gpuFixed()
                    : Double.POSITIVE_INFINITY;
            if (isShared(node)) {
                // It is computed once for all who read it, and stays where it was computed.
                choose(
                        node.inputs().getFirst(),
                        times(node.inputs().getFirst()).gpu
                                < times(node.inputs().getFirst()).cpu);
            } else {
                for (Node input : node.inputs()) {
                    cpu += Math.min(from(input, false, false), from(input, true, false));
                    gpu += Math.min(from(input, false, true), from(input, true, true));
                }
            }
            times.put(node, new Times(cpu, gpu));
        }
        choose(root, from(root, true, false) < from(root, false, false));
    }

    private double saved(Node root, List<Node> nodes) {
        double saved = -from(root, onGpu.contains(root), false);
        for (Node node : nodes) {
            saved += cost(node).cpu() + transfers.toHost(node);
            if (isShared(node)) {
                Times shared = times(node.inputs().getFirst());
                saved -= Math.min(shared.cpu, shared.gpu);
            }
        }
        return saved;
    }

    /// The CPU stops reading once a limit is met.
    private void barStreaming(Node node) {
        if (node.operation() instanceof Stage.Projection || node.steps().getFirst() instanceof JoinStep) {
            barred.put(node, "a limit stops it early");
            node.inputs().forEach(this::barStreaming);
        }
    }

    /// The time until a node's rows are on one device, if it runs on that or the other.
    private double from(Node node, boolean runsOnGpu, boolean neededOnGpu) {
        if (runsOnGpu) {
            return times(node).gpu + (neededOnGpu ? 0 : transfers.result(node));
        }
        if (isShared(node) && onGpu.contains(node.inputs().getFirst())) {
            return neededOnGpu ? 0 : transfers.result(node);
        }
        return times(node).cpu + (neededOnGpu ? transfers.toGpu(node) : transfers.toHost(node));
    }

    private void choose(Node node, boolean gpu) {
        if (gpu) {
            onGpu.add(node);
        }
        for (Node input : isShared(node) ? List.<Node>of() : node.inputs()) {
            choose(input, from(input, true, gpu) < from(input, false, gpu));
        }
    }

    /// Asking means generating code, so only the chosen nodes are offered. Says whether any was refused.
    private boolean barRefused() {
        int before = barred.size();
        onGpu.forEach(node -> backend.refusal(node.operation()).ifPresent(why -> barred.put(node, why)));
        return barred.size() > before;
    }

    private Placement placement(Node node) {
        if (!node.hasChoice()) {
            return Placement.NO_CHOICE;
        }
        boolean gpu = onGpu.contains(node);
        return gpu ? new Placement(backend, reason(node, true), device) : Placement.cpu(reason(node, false));
    }

    private String reason(Node node, boolean gpu) {
        if (barred.get(node) instanceof String why) {
            return why;
        }
        Cost own = cost(node);
        if (gpu != (own.crossover() < 1)) {
            return gpu
                    ? "the rows are there or are needed there, and moving them would cost more"
                    : transfers.objection(node);
        }
        return charges(node).stream()
                .max(Comparator.comparingDouble(
                        charge -> table.cost(charge, threads).cpu()))
                .map(charge -> Double.isInfinite(own.crossover())
                        ? "its " + charge.workload() + " never wins on " + device.target()
                        : String.format(
                                Locale.ROOT,
                                "its %s has about %,.0f rows, and wins on %s from %,.0f",
                                charge.workload(),
                                charge.rows(),
                                device.target(),
                                charge.rows() * own.crossover()))
                .orElse("nothing to compute");
    }

    private Cost cost(Node node) {
        return table.cost(charges(node), threads);
    }

    private List<Charge> charges(Node node) {
        return charges.computeIfAbsent(node, _ -> Charges.of(node.steps(), rows));
    }

    private Times times(Node node) {
        return requireNonNull(times.get(node));
    }

    private static boolean isShared(Node node) {
        return node.steps().getFirst() instanceof Step.Shared;
    }
}
