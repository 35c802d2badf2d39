package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Reduction;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// One aggregate of all rows, folded by one thread, which can start again on other rows.
public final class WholeAggregate {

    private final AggregatePlan plan;
    private final Reduction reduction;
    private final Groups groups;
    private final Folding.Worker folder;

    private WholeAggregate(AggregatePlan plan, Reduction reduction, Folding folding, MemoryBudget memory) {
        this.plan = plan;
        this.reduction = reduction;
        this.groups = new Groups(plan, memory);
        this.folder = folding.newWorker(groups, memory);
    }

    /// Nothing unless the plan has no keys and one aggregate, whose state is enough to give it.
    public static Optional<Function<MemoryBudget, WholeAggregate>> of(Schema input, AggregatePlan plan, Simd simd) {
        List<Reduction> parts = plan.step().measures().stream()
                .flatMap(measure -> plan.parts(measure.reduction()).stream())
                .toList();
        if (!plan.keys().isEmpty() || plan.hasHolistic() || parts.size() != 1) {
            return Optional.empty();
        }
        Folding folding = new Folding(plan, input, UnaryOperator.identity(), simd);
        return Optional.of(memory -> new WholeAggregate(plan, parts.getFirst(), folding, memory));
    }

    public void clear() {
        groups.clear();
        groups.growTo(1);
    }

    public void add(Batch batch) {
        folder.update(batch, Totals.ONE_GROUP, batch::sourceRow);
    }

    /// A column of one row.
    public Column result(MemoryBudget memory) {
        return new Measures(plan, groups, memory).read(reduction);
    }
}
