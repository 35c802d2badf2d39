package io.broadhead.gpu.group;

import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Shows an aggregator the rows in the order of some keys. The groups need no sort of their own, since it finds each
/// one's rows in that order wherever they lie.
final class Reordered implements Aggregator {
    private final List<Reduction.Key> order;
    private final Projection keys;
    private final Aggregator aggregator;

    Reordered(List<Reduction.Key> order, Aggregator aggregator) {
        this.order = order;
        this.keys = Projection.ofOperands(
                List.of(), order.stream().map(Reduction.Key::term).toList());
        this.aggregator = aggregator;
    }

    @Override
    public List<Shader> shaders() {
        return Stream.concat(keys.shaders().stream(), aggregator.shaders().stream())
                .toList();
    }

    @Override
    public AggregateColumns run(Work work, Members members) {
        List<DeviceColumn> columns = keys.run(work, members.table()).columns();
        List<SortKey> by = IntStream.range(0, order.size())
                .mapToObj(i -> new SortKey(columns.get(i), order.get(i).order()))
                .toList();
        return aggregator.run(work, members.pick(work, RadixSort.order(work, by, members.rows())));
    }
}
