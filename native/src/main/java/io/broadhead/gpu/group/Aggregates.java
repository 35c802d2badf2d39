package io.broadhead.gpu.group;

import io.broadhead.engine.aggregate.Preparation;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.hash.Groups;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Download;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Computes aggregates of a table's rows, which have been given their groups.
public final class Aggregates {
    private final List<Reduction> reductions;
    private final List<Aggregator> aggregators = new ArrayList<>();

    /// @param grouped false if it is going to be given only [Groups#ONE]
    /// @throws UnsupportedStageException if one of them runs only on the CPU
    public Aggregates(List<Reduction> reductions, boolean grouped) {
        this(List.of(), reductions, grouped);
    }

    /// @param conditions none, unless there are no groups and it [#canFilter]
    Aggregates(List<Term> conditions, List<Reduction> reductions, boolean grouped) {
        this.reductions = reductions;
        Map<List<Reduction.Key>, List<Reduction>> folded = new LinkedHashMap<>();
        Map<Quantiles.Sample, List<Reduction>> quantiles = new LinkedHashMap<>();
        for (Reduction part : partsOf(reductions)) {
            switch (part.function()) {
                case MEDIAN, QUANTILE, QUANTILE_VALUE, TDIGEST ->
                    quantiles
                            .computeIfAbsent(Quantiles.Sample.of(part), _ -> new ArrayList<>())
                            .add(part);
                case COUNT_DISTINCT, DISTINCT, MODE -> aggregators.add(new DistinctValues(part));
                case TOP_K, BOTTOM_K, LIST -> aggregators.add(inOrder(part.order(), List.of(new Lists(part))));
                default ->
                    folded.computeIfAbsent(part.order(), _ -> new ArrayList<>()).add(part);
            }
        }
        folded.forEach((order, parts) -> aggregators.add(inOrder(order, Folding.of(conditions, parts, grouped))));
        quantiles.values().forEach(parts -> aggregators.add(new Quantiles(parts)));
    }

    private static Aggregator inOrder(List<Reduction.Key> order, List<Aggregator> aggregators) {
        return order.isEmpty() ? Aggregator.all(aggregators) : new Reordered(order, Aggregator.all(aggregators));
    }

    private static List<Reduction> partsOf(List<Reduction> reductions) {
        return reductions.stream()
                .flatMap(reduction -> Preparation.parts(reduction).stream())
                .distinct()
                .toList();
    }

    /// Whether all of them fold the rows where those lie, and so can test conditions as they go.
    static boolean canFilter(List<Reduction> reductions) {
        return !reductions.isEmpty()
                && partsOf(reductions).stream().allMatch(part -> part.order().isEmpty() && Formulas.exist(part));
    }

    public List<Shader> shaders() {
        return Aggregator.all(aggregators).shaders();
    }

    /// A column for each aggregate, with a row for each group.
    public List<DeviceColumn> run(Work work, DeviceTable table, Groups groups) {
        AggregateColumns results = Aggregator.all(aggregators).run(work, new Members(table, groups));
        return reductions.stream()
                .map(reduction -> {
                    List<DeviceColumn> parts = Preparation.parts(reduction).stream()
                            .map(results::of)
                            .toList();
                    return parts.size() == 1 ? parts.getFirst() : struct(work, reduction.type(), parts, groups.count());
                })
                .toList();
    }

    /// No kernel reads a struct, so it lies with the host.
    private static DeviceColumn struct(Work work, DataType type, List<DeviceColumn> fields, Count rows) {
        DeviceTable table = new DeviceTable(((DataType.StructOf) type).fields(), fields, rows);
        return DeviceColumn.of(work, NestedColumns.structs(Download.of(work, table)));
    }
}
