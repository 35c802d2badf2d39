package io.broadhead.gpu.group;

import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// One way to compute some aggregates, each as [Preparation] has rewritten it.
interface Aggregator {
    /// Its own kernels, without those of the primitives which it uses.
    List<Shader> shaders();

    AggregateColumns run(Work work, Members members);

    /// Runs each in turn, and frees its scratch before the next.
    static Aggregator all(List<Aggregator> aggregators) {
        return new Aggregator() {
            @Override
            public List<Shader> shaders() {
                return aggregators.stream()
                        .flatMap(each -> each.shaders().stream())
                        .distinct()
                        .toList();
            }

            @Override
            public AggregateColumns run(Work work, Members members) {
                Map<Reduction, DeviceColumn> columns = new HashMap<>();
                aggregators.forEach(each -> columns.putAll(
                        work.scoped(() -> each.run(work, members)).columns()));
                return new AggregateColumns(columns);
            }
        };
    }
}
