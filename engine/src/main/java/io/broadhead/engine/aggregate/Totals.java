package io.broadhead.engine.aggregate;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.holistic.Holistic;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.UnaryOperator;

/// Runs an aggregation that has no keys.
///
/// A holistic aggregate reads its operand as a column, which shares the buffers of one that is stored.
final class Totals {
    /// The group of each row of a batch. It must not be changed.
    static final int[] ONE_GROUP = new int[Batch.MAX_ROWS];

    private Totals() {}

    static Table of(Pipeline rows, Schema input, AggregatePlan plan, Meter meter, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            Table operands = plan.hasHolistic() ? operands(rows, input, plan, meter, context.with(scratch)) : null;
            UnaryOperator<Term> source = operands == null ? UnaryOperator.identity() : plan.storedOperands();
            Groups states = operands == null
                    ? fold(rows, input, plan, source, meter, context.with(scratch))
                    : plan.needsStates()
                            ? fold(
                                    Pipeline.over(operands, context),
                                    operands.schema(),
                                    plan,
                                    source,
                                    meter,
                                    context.with(scratch))
                            : new Groups(plan, scratch);
            Measures measures = new Measures(plan, states, context.memory());
            List<Column> columns = meter.time(() -> plan.assemble(
                    1,
                    part -> plan.isHolistic(part)
                            ? Holistic.ofAll(part.mapTerms(source), requireNonNull(operands), context)
                            : measures.read(part)));
            return new Table(plan.step().schema(), columns, 1);
        }
    }

    private static Groups fold(
            Pipeline rows, Schema input, AggregatePlan plan, UnaryOperator<Term> source, Meter meter, Context context) {
        return meter.time(() -> rows.bypass(input, table -> StoredTotals.fold(plan, table, source, context)))
                .orElseGet(() -> Shares.fold(
                        rows,
                        plan,
                        new Folding(plan, input, source, context.simd()),
                        1,
                        _ -> ONE_GROUP,
                        meter,
                        context));
    }

    private static Table operands(Pipeline rows, Schema input, AggregatePlan plan, Meter meter, Context context) {
        Schema schema = plan.operandSchema();
        Table all = rows.project(input, plan.operands(), meter).collect(schema, Long.MAX_VALUE, meter);
        return new Table(
                schema,
                all.columns().stream().map(column -> decoded(column, context)).toList(),
                all.rows());
    }

    private static Column decoded(Column column, Context context) {
        DataType type = column.type().decoded();
        if (type.equals(column.type())) {
            return column;
        }
        ColumnBuilder plain = new ColumnBuilder(type, context.memory(), column.length());
        column.forEachBatch(plain::append);
        return plain.finish();
    }
}
