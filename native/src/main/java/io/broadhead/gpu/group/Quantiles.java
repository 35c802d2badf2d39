package io.broadhead.gpu.group;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.holistic.Quantile;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The quantiles of one [Sample], which share a sort.
final class Quantiles implements Aggregator {
    /// What decides which values a quantile sees.
    record Sample(Term argument, @Nullable Term filter, boolean skipsNans) {
        static Sample of(Reduction quantile) {
            return new Sample(quantile.argument(), quantile.filter(), Quantile.skipsNans(quantile));
        }
    }

    private final List<Reduction> quantiles;
    private final Values values;

    Quantiles(List<Reduction> quantiles) {
        Reduction any = quantiles.getFirst();
        this.quantiles = quantiles;
        this.values = new Values(any, Quantile.skipsNans(any) ? Values.Skipped.NULLS_AND_NANS : Values.Skipped.NULLS);
    }

    @Override
    public List<Shader> shaders() {
        return values.shaders();
    }

    @Override
    public AggregateColumns run(Work work, Members members) {
        Sequences ascending = Sequences.byValue(work, values.of(work, members), false);
        Map<Reduction, DeviceColumn> columns = new HashMap<>();
        quantiles.forEach(each -> columns.put(each, ascending.at(requireNonNull(Quantile.of(each)))));
        return new AggregateColumns(columns);
    }
}
