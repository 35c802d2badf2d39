package io.broadhead.gpu.group;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Work;
import java.util.List;
import java.util.Map;

/// A list of each group's values, or of its best few.
final class Lists implements Aggregator {
    private final Reduction reduction;
    private final Values values;

    Lists(Reduction reduction) {
        this.reduction = reduction;
        this.values = new Values(reduction, Values.Skipped.NOTHING);
    }

    @Override
    public List<Shader> shaders() {
        return values.shaders();
    }

    @Override
    public AggregateColumns run(Work work, Members all) {
        Members members = values.of(work, all);
        Sequences listed = reduction.function() == Aggregation.LIST
                ? Sequences.by(work, members, List.of())
                : Sequences.byValue(work, members, reduction.function() == Aggregation.TOP_K)
                        .heads(reduction.options().integer("k"));
        return new AggregateColumns(Map.of(reduction, listed.lists()));
    }
}
