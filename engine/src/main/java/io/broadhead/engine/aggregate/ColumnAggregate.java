package io.broadhead.engine.aggregate;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.holistic.Holistic;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.partition.FirstRows;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/// An aggregation that keeps no states, and is finished from whole columns.
///
/// @param terms what is taken from each row
/// @param schema the columns in which `finish` expects them
public record ColumnAggregate(List<Term> terms, Schema schema, BiFunction<Table, Context, Table> finish) {
    /// Nothing unless the plan gives the distinct values of one key, or holistic aggregates of all rows.
    public static Optional<ColumnAggregate> of(AggregatePlan plan) {
        if (plan.isDistinct()) {
            List<String> names = plan.keySchema().names();
            return Optional.of(new ColumnAggregate(
                    plan.keys(),
                    plan.keySchema(),
                    (keys, context) -> Gather.rows(keys, FirstRows.of(keys, names, context), context)));
        }
        if (!plan.keys().isEmpty() || plan.needsStates() || !plan.hasHolistic()) {
            return Optional.empty();
        }
        Schema result = plan.step().schema();
        UnaryOperator<Term> stored = plan.storedOperands();
        IdentityHashMap<Reduction, Reduction> parts = new IdentityHashMap<>();
        plan.step()
                .measures()
                .forEach(measure ->
                        plan.parts(measure.reduction()).forEach(part -> parts.put(part, part.mapTerms(stored))));
        return Optional.of(new ColumnAggregate(
                plan.operands(),
                plan.operandSchema(),
                (operands, context) -> new Table(
                        result,
                        plan.assemble(1, part -> Holistic.ofAll(requireNonNull(parts.get(part)), operands, context)),
                        1)));
    }
}
