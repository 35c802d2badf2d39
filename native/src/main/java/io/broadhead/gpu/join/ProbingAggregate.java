package io.broadhead.gpu.join;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.group.Grouping;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Download;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Runs an aggregation together with the joins below it and the projections among them. Its kernels probe the joins'
/// indexes as [Probes], so the joined rows are never stored.
///
/// A join takes part if each probing row has one candidate at most, and no held row is in its result unmatched. The
/// first that does not runs as it would alone, and gives the rows that probe the others.
public final class ProbingAggregate {
    /// What runs the rest of a fragment.
    public interface Runner {
        DeviceTable rows(Fragment fragment);

        /// Does an operator's work, and tells its meter.
        DeviceTable measured(Meter meter, Supplier<DeviceTable> operator);
    }

    /// An operator below the aggregation, in both ways that it can run.
    private record Layer(Meter meter, UnaryOperator<Probes> fused, UnaryOperator<DeviceTable> alone) {}

    private final Work work;
    private final Runner runner;

    /// From the lowest join up.
    private final List<Layer> layers = new ArrayList<>();

    public ProbingAggregate(Work work, Runner runner) {
        this.work = work;
        this.runner = runner;
    }

    public static boolean suits(Fragment.Applied applied) {
        return applied.operation() instanceof Stage.Grouping
                && endsInProbe(applied.inputs().getFirst());
    }

    private static boolean endsInProbe(Fragment fragment) {
        return fragment instanceof Fragment.Applied applied
                && switch (applied.operation()) {
                    case Stage.Projection _ -> endsInProbe(applied.inputs().getFirst());
                    case Operation.Single(JoinStep step) ->
                        !RangeJoin.suits(step)
                                && !new Sides(step, step.buildsLeft()).keepsUnmatchedHeld()
                                && (step.kind().givesPairs() || !step.buildsLeft());
                    default -> false;
                };
    }

    /// The rows of an aggregation that this [#suits].
    public DeviceTable run(Fragment.Applied applied) {
        Stage.Grouping stage = (Stage.Grouping) applied.operation();
        DeviceTable probing = descend(applied.inputs().getFirst());
        Optional<ProbedGrouping> fused = layers.isEmpty()
                ? Optional.empty()
                : fuse(stage, probing, applied.meter().isKept());
        if (fused.isEmpty()) {
            DeviceTable joined = unfused(probing);
            return runner.measured(applied.meter(), () -> new Grouping(stage).run(work, List.of(joined)));
        }
        return runner.measured(applied.meter(), () -> fused.orElseThrow().run(work, probing));
    }

    /// Indexes the held side of each join that takes part, and gives the rows that probe the lowest.
    private DeviceTable descend(Fragment fragment) {
        if (!(fragment instanceof Fragment.Applied applied && endsInProbe(applied))) {
            return runner.rows(fragment);
        }
        return applied.operation() instanceof Operation.Single(JoinStep step)
                ? descend(applied, new KeyJoin(step))
                : descend(applied, (Stage.Projection) applied.operation());
    }

    private DeviceTable descend(Fragment.Applied applied, Stage.Projection stage) {
        DeviceTable probing = descend(applied.inputs().getFirst());
        Layer layer = new Layer(
                applied.meter(),
                rows -> rows.through(stage),
                rows -> new Projection(stage.conditions(), stage.outputs()).run(work, rows));
        if (layers.isEmpty()) {
            return alone(layer, probing);
        }
        layers.add(layer);
        return probing;
    }

    private DeviceTable descend(Fragment.Applied applied, KeyJoin join) {
        Sides sides = join.sides();
        DeviceTable table = runner.rows(sides.held(applied.inputs()));
        KeyJoin.Held held = applied.meter().time(() -> {
            KeyJoin.Held indexed = join.hold(work, table);
            if (applied.meter().isKept()) {
                work.run();
            }
            return indexed;
        });
        Layer layer =
                new Layer(applied.meter(), rows -> rows.through(sides, held), rows -> join.probe(work, held, rows));
        if (!held.single()) {
            return alone(layer, runner.rows(sides.probing(applied.inputs())));
        }
        DeviceTable probing = descend(sides.probing(applied.inputs()));
        layers.add(layer);
        return probing;
    }

    /// Nothing if the terms are too much for one kernel.
    private Optional<ProbedGrouping> fuse(Stage.Grouping stage, DeviceTable probing, boolean profiled) {
        try {
            List<Probes> afterEach = new ArrayList<>();
            for (Layer layer : layers) {
                afterEach.add(
                        layer.fused.apply(afterEach.isEmpty() ? Probes.of(probing.schema()) : afterEach.getLast()));
            }
            ProbedGrouping grouping = new ProbedGrouping(stage, probing.schema(), afterEach.getLast());
            if (profiled) {
                countRows(stage, probing, afterEach);
            }
            return Optional.of(grouping);
        } catch (UnsupportedStageException _) {
            return Optional.empty();
        }
    }

    private DeviceTable unfused(DeviceTable probing) {
        DeviceTable rows = probing;
        for (Layer layer : layers) {
            rows = alone(layer, rows);
        }
        return rows;
    }

    private DeviceTable alone(Layer layer, DeviceTable input) {
        return work.scoped(() -> runner.measured(layer.meter, () -> layer.alone.apply(input)));
    }

    /// A profile says how many rows each operator gave, which takes a pass of its own for those that store none.
    private void countRows(Stage.Grouping stage, DeviceTable probing, List<Probes> afterEach) {
        AggregatePlan counting = new AggregatePlan(new Step.Aggregate(
                stage.plan().step().input(),
                List.of(),
                List.of(new Step.Measure("rows", Reduction.LEN)),
                OptionalInt.empty(),
                false));
        Map<List<Term>, Long> counts = new HashMap<>(Map.of(List.of(), (long) work.settle(probing.rows())));
        for (Probes rows : afterEach) {
            counts.computeIfAbsent(rows.conditions(), conditions -> {
                Operator count = new Grouping(new Stage.Grouping(probing.schema(), conditions, counting));
                Table counted = Download.of(work, work.scoped(() -> count.run(work, List.of(probing))));
                return (Long) counted.columns().getFirst().get(0);
            });
        }
        for (int i = 0; i < layers.size(); i++) {
            layers.get(i)
                    .meter
                    .setRows(requireNonNull(counts.get(afterEach.get(i).conditions())));
            layers.get(i).meter.note("fused into the aggregation");
        }
    }
}
