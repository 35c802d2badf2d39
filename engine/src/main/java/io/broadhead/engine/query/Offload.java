package io.broadhead.engine.query;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.EncodedScan;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DeviceException;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Runs the nodes that are placed on a GPU, each together with those below it that are there too.
final class Offload {
    private final Context context;
    private final Set<Node> declined = Collections.newSetFromMap(new IdentityHashMap<>());

    /// What was computed for a GPU that then declined, until the CPU takes it.
    private final IdentityHashMap<Node, Table> leftOver = new IdentityHashMap<>();

    /// The nodes whose rows no operator on the CPU reads.
    private final Set<Node> staying = Collections.newSetFromMap(new IdentityHashMap<>());

    Offload(Context context) {
        this.context = context;
    }

    /// Lets the shared rows that only a GPU reads stay there alone, and so the plan's result if that GPU was asked for.
    /// One that the router chose must not be able to lose a result, so the host gets a copy.
    void expect(Node root) {
        if (gpu(root) != null && root.placement().chooser() == null) {
            staying.add(root);
        }
        List<Node> nodes = root.upwards();
        for (Node node : nodes) {
            if (node.steps().getFirst() instanceof Step.Shared
                    && nodes.stream()
                            .allMatch(reader -> gpu(reader) != null
                                    || reader.inputs().stream().noneMatch(input -> input.meter() == node.meter()))) {
                staying.add(node.inputs().getFirst());
            }
        }
    }

    /// The GPU that does a node's work, or null for the CPU.
    @Nullable
    Backend gpu(Node node) {
        return node.placement().gpu() == null || declined.contains(node)
                ? null
                : node.placement().gpu();
    }

    /// Whether a node's rows come from here, as a whole table.
    boolean gives(Node node) {
        return gpu(node) != null || leftOver.containsKey(node);
    }

    void decline(Node node) {
        declined.add(node);
    }

    /// The rows of a node that this [#gives], or nothing if the CPU must work them out after all.
    ///
    /// @param below gives the rows of a node that is not on the same GPU
    Optional<Table> table(Node node, Function<Node, Table> below) {
        if (!(gpu(node) instanceof Backend gpu)) {
            return Optional.ofNullable(leftOver.remove(node));
        }
        List<Node> placed = new ArrayList<>();
        IdentityHashMap<Node, Table> given = new IdentityHashMap<>();
        var _ = gpu.open();
        Fragment fragment = fragment(node, placed, input -> remember(given, input, below));
        Optional<Table> result = node.placement().chooser() instanceof AutoDevice chooser
                ? attempt(gpu, fragment, node, chooser)
                : run(gpu, fragment, node);
        if (result.isEmpty()) {
            declined.addAll(placed);

            leftOver.putAll(given);
        }
        return result;
    }

    /// Rows that the CPU goes on with are fetched here, where their memory and a failure belong to the query.
    private Optional<Table> run(Backend gpu, Fragment fragment, Node node) {
        Optional<Table> result = gpu.run(fragment, context);
        if (!staying.contains(node)) {
            result.ifPresent(rows -> rows.columns().forEach(column -> column.fetch(context)));
        }
        return result;
    }

    /// No one asked for this GPU, so its failure is not the query's.
    private Optional<Table> attempt(Backend gpu, Fragment fragment, Node node, AutoDevice chooser) {
        try {
            Optional<Table> result = run(gpu, fragment, node);
            chooser.succeeded();
            return result;
        } catch (DeviceException failure) {
            chooser.failed(failure);
            fragment.startAgain();
            return Optional.empty();
        }
    }

    private static Table remember(IdentityHashMap<Node, Table> given, Node node, Function<Node, Table> below) {
        Table rows = below.apply(node);
        if (!(node instanceof Node.Read read && read.step().source() instanceof TableSource)) {
            given.put(node, rows);
        }
        return rows;
    }

    private Fragment fragment(Node node, List<Node> placed, Function<Node, Table> below) {
        if (node instanceof Node.Read(Step.Scan scan, Meter meter) && EncodedScan.isOffered(scan)) {
            placed.add(node);
            return new Fragment.Encoded(scan, meter);
        }
        if (gpu(node) == null) {
            return new Fragment.Given(below.apply(node));
        }
        placed.add(node);
        List<Fragment> inputs = new ArrayList<>();
        for (Node input : node.inputs()) {
            inputs.add(fragment(input, placed, below));
        }
        return new Fragment.Applied(node.operation(), inputs, node.meter());
    }
}
