package io.broadhead.engine.query;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.LimitException;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.StepPrinter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/// Where a typed plan is run or explained.
public final class Engine {
    private Engine() {}

    public static Table run(Step plan, Settings settings) {
        return run(plan, settings, false).table();
    }

    public static Outcome profile(Step plan, Settings settings) {
        return run(plan, settings, true);
    }

    private static Outcome run(Step plan, Settings settings, boolean timed) {
        Node root = Planner.plan(plan, settings);
        try (MemoryBudget memory = new MemoryBudget(settings.memoryLimit())) {
            Context context = new Context(memory, settings.threads(), Simd.best(), Thread.currentThread());
            context.checkCancelled();
            Executor executor = new Executor(context, timed);
            Table result = executor.table(root);
            return new Outcome(
                    result,
                    timed
                            ? root.downwards().reversed().stream()
                                    .map(node -> report(node, executor))
                                    .toList()
                            : List.of());
        } catch (ComputeException failure) {
            if (root.downwards().stream().noneMatch(Engine::isOnGpu)) {
                throw failure;
            }
            // A GPU stage loses track of source rows and computes rows that a limit would skip, so the CPU decides.
            return run(plan, settings.withTarget(Target.CPU), timed);
        } catch (OutOfMemoryError exhausted) {
            throw new LimitException(
                    "the query needs more than the Java heap's "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MiB; raise it with -Xmx",
                    exhausted);
        }
    }

    private static boolean isOnGpu(Node node) {
        return node instanceof Node.Fused fused && fused.placement().gpu() != null;
    }

    private static Outcome.Report report(Node node, Executor executor) {
        String steps = node.steps().reversed().stream().map(StepPrinter::line).collect(Collectors.joining(", then "));
        String note = node instanceof Node.Read && !executor.scanSummary().isEmpty()
                ? " (" + executor.scanSummary() + ")"
                : "";
        return new Outcome.Report(
                steps + note,
                executor.target(node),
                node.meter().rows(),
                node.meter().time());
    }

    /// The steps, last first and each above its input, with the stage that each belongs to. Then each stage's
    /// device.
    public static String explain(Step plan, Settings settings) {
        List<Node> nodes = Planner.plan(plan, settings).downwards();
        int number = (int) nodes.stream().filter(Node.Fused.class::isInstance).count();
        StringBuilder text = new StringBuilder();
        Deque<String> stages = new ArrayDeque<>();
        int depth = 0;
        for (Node node : nodes) {
            String label = "";
            if (node instanceof Node.Fused fused) {
                label = "  <stage " + number + ">";
                stages.push("stage " + number-- + " runs on "
                        + fused.placement().target() + ": " + fused.placement().reason() + "\n");
            }
            for (Step step : node.steps()) {
                text.repeat("  ", depth++)
                        .append(StepPrinter.line(step))
                        .append(label)
                        .append('\n');
            }
        }
        return text + String.join("", stages);
    }

    /// The source of each stage that the settings put on a GPU, in the order in which they run.
    public static List<String> kernelSources(Step plan, Settings settings) {
        List<String> sources = new ArrayList<>();
        for (Node node : Planner.plan(plan, settings).downwards().reversed()) {
            if (node instanceof Node.Fused fused && fused.placement().gpu() instanceof Backend gpu) {
                sources.add(gpu.source(fused.stage()));
            }
        }
        return List.copyOf(sources);
    }
}
