package io.broadhead.gpu.group;

import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.hash.Groups;
import io.broadhead.gpu.hash.Numbering;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs an aggregation: keeps the rows that pass, numbers their keys, and computes the [Aggregates] of each number.
public final class Grouping implements Operator {
    private final Step.Aggregate step;
    private final List<Term.Column> read;

    /// Gives the keys and then the columns that are read. It is null if the aggregates apply the conditions.
    private final @Nullable Projection passing;

    private final Aggregates aggregates;

    public Grouping(Stage.Grouping stage) {
        this.step = stage.plan().step();
        List<Reduction> reductions =
                step.measures().stream().map(Step.Measure::reduction).toList();
        this.read = columnsOf(reductions);
        boolean grouped = !step.keys().isEmpty();
        boolean fuses = !grouped && Aggregates.canFilter(reductions);
        this.aggregates = new Aggregates(fuses ? stage.conditions() : List.of(), reductions, grouped);
        this.passing = fuses
                ? null
                : Projection.ofOperands(
                        stage.conditions(),
                        Stream.concat(stage.plan().keys().stream(), read.stream())
                                .toList());
    }

    private static List<Term.Column> columnsOf(List<Reduction> reductions) {
        Map<String, Term.Column> columns = new LinkedHashMap<>();
        reductions.stream()
                .flatMap(reduction -> reduction.terms().stream())
                .forEach(term -> term.walk(part -> {
                    if (part instanceof Term.Column column) {
                        columns.put(column.name(), column);
                    }
                }));
        return List.copyOf(columns.values());
    }

    @Override
    public List<Shader> shaders() {
        return Stream.concat(
                        passing == null ? Stream.empty() : passing.shaders().stream(), aggregates.shaders().stream())
                .toList();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        if (passing == null) {
            return result(work, List.of(), inputs.getFirst(), Groups.ONE);
        }
        DeviceTable passed = passing.run(work, inputs).tightened(work);
        DeviceTable keys = passed.keeping(
                Set.copyOf(passed.schema().names().subList(0, step.keys().size())));
        DeviceTable rows = new DeviceTable(
                Schema.of(
                        read.stream().map(Term.Column::name).toList(),
                        read.stream().map(Term::type).toList()),
                passed.columns().subList(step.keys().size(), passed.columns().size()),
                passed.rows());
        if (step.keys().isEmpty()) {
            return result(work, List.of(), rows, Groups.ONE);
        }
        if (step.dense().isPresent()) {
            int most = step.dense().getAsInt();
            DeviceTable.requireFew(most);
            Count count = Count.of(most);
            DeviceColumn every =
                    DeviceColumn.ofInts(Picks.range(work, count, 0, most).rows());
            return result(
                    work, List.of(every), rows, Groups.namedBy(keys.columns().getFirst(), count));
        }
        Numbering numbering =
                Numbering.of(work, keys.columns(), Buffer.NONE, keys.rows()).tightened(work);
        return result(work, keys.pick(work, numbering.firstRows()).columns(), rows, numbering.groups());
    }

    private DeviceTable result(Work work, List<DeviceColumn> keys, DeviceTable rows, Groups groups) {
        Schema schema = step.schema();
        List<DeviceColumn> columns = new ArrayList<>();
        for (DeviceColumn key : keys) {
            columns.add(new DeviceColumn(schema.dtypes().get(columns.size()), key.storage(), key.picks()));
        }
        columns.addAll(aggregates.run(work, rows, groups));
        return new DeviceTable(schema, columns, groups.count());
    }
}
