package io.broadhead.engine.query;

import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.LimitException;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.StepPrinter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// Where a typed plan is run or explained.
public final class Engine {
    private Engine() {}

    public static Table run(Step plan, Settings settings) {
        return run(plan, settings, false).table();
    }

    /// Whether some stage of the plan would run on a GPU.
    public static boolean usesGpu(Step plan, Settings settings) {
        return Planner.plan(plan, settings, false).usesGpu();
    }

    public static Outcome profile(Step plan, Settings settings) {
        return run(plan, settings, true);
    }

    private static Outcome run(Step plan, Settings settings, boolean timed) {
        Node root = Planner.plan(plan, settings, timed);
        try {
            return execute(root, settings, timed);
        } catch (BroadheadException failure) {
            if (!cpuDecides(root, settings, failure)) {
                throw failure;
            }
            return run(plan, settings.withTarget(Target.CPU), timed)
                    .noting("the CPU ran the whole query again, since with a GPU it failed: " + failure.getMessage());
        }
    }

    /// A GPU loses track of source rows, computes rows that a limit would skip, and holds what the CPU streams. One
    /// that no one asked for may also fail while it holds rows that the CPU needs to take over.
    private static boolean cpuDecides(Node root, Settings settings, BroadheadException failure) {
        return root.usesGpu()
                && (failure instanceof ComputeException
                        || failure instanceof LimitException
                        || (failure instanceof DeviceException && settings.target() == null));
    }

    private static Outcome execute(Node root, Settings settings, boolean timed) {
        Context context = settings.newContext();
        try (MemoryBudget memory = context.memory()) {
            context.checkCancelled();
            Executor executor = new Executor(context, settings.optimize(), null);
            Table result = NestedColumns.compacted(executor.result(root), memory);
            return new Outcome(
                    result,
                    timed
                            ? root.upwards().stream()
                                    .map(node -> report(node, executor))
                                    .toList()
                            : List.of());
        } catch (OutOfMemoryError exhausted) {
            throw beyondTheHeap(exhausted);
        }
    }

    /// Hands the result to `taker` in pieces of about `pieceBytes`, or whole where it has to be held anyway.
    static void stream(Step plan, Settings settings, Context context, long pieceBytes, Consumer<Table> taker) {
        Settings onCpu = settings.withTarget(Target.CPU);
        // A GPU gives its result whole, so it is used only if it was asked for.
        Node root = Planner.plan(plan, settings.target() == null ? onCpu : settings, false);
        try {
            if (root.usesGpu()) {
                whole(root, settings).ifPresentOrElse(taker, () -> stream(plan, onCpu, context, pieceBytes, taker));
            } else {
                context.checkCancelled();
                new Executor(context, settings.optimize(), null).stream(root, pieceBytes, taker);
            }
        } catch (OutOfMemoryError exhausted) {
            throw beyondTheHeap(exhausted);
        }
    }

    /// A plan's rows, or nothing if the CPU must start over.
    private static Optional<Table> whole(Node root, Settings settings) {
        try {
            return Optional.of(execute(root, settings, false).table());
        } catch (BroadheadException failure) {
            if (!cpuDecides(root, settings, failure)) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    static LimitException beyondTheHeap(OutOfMemoryError exhausted) {
        return new LimitException(
                "the query needs more than the Java heap's "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB; raise it with -Xmx",
                exhausted);
    }

    private static Outcome.Report report(Node node, Executor executor) {
        String steps = node.steps().reversed().stream().map(StepPrinter::line).collect(Collectors.joining(", then "));
        String note = executor.note(node).isEmpty() ? "" : " (" + executor.note(node) + ")";
        return new Outcome.Report(
                steps + note,
                executor.target(node),
                node.meter().rows(),
                node.meter().time());
    }

    /// The steps, last first and each above its input, with the stage that each belongs to. Then each stage's
    /// device.
    public static String explain(Step plan, Settings settings) {
        Node root = Planner.preview(plan, settings);
        IdentityHashMap<Step, String> labels = new IdentityHashMap<>();
        List<String> stages = new ArrayList<>();
        for (Node node : root.upwards()) {
            Placement placement = node.placement();
            if (!placement.equals(Placement.NO_CHOICE)) {
                String name = "stage " + (stages.size() + 1);
                node.steps().forEach(step -> labels.put(step, "  <" + name + ">"));
                stages.add(name + " runs on " + placement.target() + ": " + placement.reason() + "\n");
            }
        }
        return StepPrinter.tree(root.steps().getFirst(), step -> labels.getOrDefault(step, ""))
                + String.join("", stages);
    }

    /// The source of each stage that the settings put on a GPU, in the order in which they run.
    public static List<String> kernelSources(Step plan, Settings settings) {
        List<String> sources = new ArrayList<>();
        for (Node node : Planner.preview(plan, settings).upwards()) {
            if (node.placement().gpu() instanceof Backend gpu) {
                sources.addAll(gpu.sources(node.operation()));
            }
        }
        return List.copyOf(sources);
    }
}
