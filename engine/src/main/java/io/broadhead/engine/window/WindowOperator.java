package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.aggregate.Aggregator;
import io.broadhead.engine.aggregate.NumberedAggregator;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// Runs a [Window] step.
public final class WindowOperator {
    private static final String GROUP = "\0group";

    private WindowOperator() {}

    public static Table run(Table table, Window step, Context context) {
        if (table.rows() == 0) {
            return Table.concat(step.schema(), List.of());
        }
        Map<String, Column> added = new HashMap<>();
        try (MemoryBudget memory = context.memory().child()) {
            Context scratch = context.with(memory);
            GroupIds groups = step.partitionBy().isEmpty() ? null : GroupIds.of(table, step.partitionBy(), scratch);
            if (!step.measures().isEmpty()) {
                Table totals = totals(table, step.measures(), groups, scratch);
                Table spread = groups == null
                        ? repeated(totals, table.rows(), context)
                        : Gather.rows(totals, groups.ids(), context);
                totals.schema().names().forEach(name -> added.put(name, spread.column(name)));
            }
            added.putAll(new Calls(table, groups, context, scratch).run(step.calls()));
        }
        Schema schema = step.schema();
        List<Column> columns = new ArrayList<>();
        for (String name : schema.names()) {
            columns.add(added.containsKey(name) ? added.get(name) : table.column(name));
        }
        return new Table(schema, columns, table.rows());
    }

    /// One row for each group, in the order of their ids.
    private static Table totals(Table table, List<Step.Measure> measures, @Nullable GroupIds groups, Context context) {
        Table rows = groups == null ? table : table.plus(GROUP, Tabulation.of(groups.ids(), context));
        List<Output> keys =
                groups == null ? List.of() : Output.all(rows.schema().select(List.of(GROUP)));
        Step.Aggregate step =
                new Step.Aggregate(Step.Scan.of(new TableSource(rows)), keys, measures, OptionalInt.empty(), true);
        AggregatePlan plan = new AggregatePlan(step);
        Pipeline all = Pipeline.over(rows, context);
        return groups != null && NumberedAggregator.suits(plan, groups.count(), rows.rows(), context)
                ? NumberedAggregator.run(all, rows.schema(), plan, groups.count(), context)
                : Aggregator.run(all, rows.schema(), plan, new Meter(), context)
                        .select(measures.stream().map(Step.Measure::name).toList());
    }

    /// Many copies of one row, in chunks that all share the buffers of the first.
    private static Table repeated(Table row, long rows, Context context) {
        int length = (int) Math.min(rows, 1 << 14);
        Table block = Gather.rows(row, new int[length], context);
        return Table.concat(row.schema(), Collections.nCopies((int) Math.ceilDiv(rows, length), block))
                .slice(0, rows);
    }
}
