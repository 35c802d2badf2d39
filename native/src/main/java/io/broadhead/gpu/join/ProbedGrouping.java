package io.broadhead.gpu.join;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.group.Grouping;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Aggregates [Probes], given the rows that probe.
///
/// A grouping stores its keys. One that is a held column is stored as the number of its held row, which is smaller than
/// its value and keeps its dictionary.
final class ProbedGrouping {
    private static final Term NO_ROW = new Term.Constant(Scalar.of(DataType.INT32, Picks.NO_ROW));

    /// By the name of the column that has their row numbers.
    private final Map<String, HeldLookup.ValueInRow> heldKeys = new HashMap<>();

    private final Projection numbering;
    private final Schema numbered;
    private final Operator grouping;

    /// @throws UnsupportedStageException if its terms are too much for one kernel
    ProbedGrouping(Stage.Grouping stage, Schema probing, Probes rows) {
        Step.Aggregate step = (Step.Aggregate) stage.plan().step().mapTerms(rows::inline);
        List<Output> outputs = new ArrayList<>(Output.all(probing));
        List<Output> columns = new ArrayList<>(outputs);
        List<Output> keys = new ArrayList<>();
        for (Output key : step.keys()) {
            if (key.term() instanceof Term.Apply call && call.function().body() instanceof HeldLookup.ValueInRow held) {
                String name =
                        Output.name(Catalog.call("coalesce", call.arguments().getFirst(), NO_ROW), "held", outputs);
                heldKeys.put(name, held);
                columns.add(new Output(name, call));
                keys.add(new Output(key.name(), columns.getLast().reference()));
            } else {
                keys.add(key);
            }
        }
        List<Term> conditions = rows.where(stage.conditions()).conditions();
        this.numbering = new Projection(heldKeys.isEmpty() ? List.of() : conditions, outputs);
        this.numbered = Output.schema(columns);
        this.grouping = new Grouping(new Stage.Grouping(
                numbered,
                heldKeys.isEmpty() ? conditions : List.of(),
                new AggregatePlan(
                        new Step.Aggregate(step.input(), keys, step.measures(), step.dense(), step.ordered()))));
    }

    DeviceTable run(Work work, DeviceTable probing) {
        DeviceTable table = numbering.run(work, probing);
        List<DeviceColumn> columns = new ArrayList<>(table.columns());
        heldKeys.forEach((name, key) -> {
            Picks rows = new Picks(table.column(name).stored().values(), table.rows(), true);
            columns.set(
                    numbered.indexOf(name),
                    key.table().keeping(Set.of(key.name())).pick(work, rows).column(key.name()));
        });
        return grouping.run(work, List.of(new DeviceTable(numbered, columns, table.rows())));
    }
}
