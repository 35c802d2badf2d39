package io.broadhead.gpu.group;

import io.broadhead.engine.aggregate.holistic.Quantile;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.hash.Numbering;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Counts or lists each group's distinct values, or finds the most frequent. It numbers pairs of group and value.
final class DistinctValues implements Aggregator {
    private static final Quantile FIRST = new Quantile(0, Interpolation.LOWER);

    private final Reduction reduction;
    private final Values values;
    private final Aggregator counter =
            Folding.of(List.of(), List.of(Reduction.LEN), true).getFirst();

    DistinctValues(Reduction reduction) {
        boolean countsNull = reduction.function() == Aggregation.COUNT_DISTINCT
                && !reduction.options().flag("skip_nulls");
        this.reduction = reduction;
        this.values = new Values(reduction, countsNull ? Values.Skipped.NOTHING : Values.Skipped.NULLS);
    }

    @Override
    public List<Shader> shaders() {
        return Stream.concat(values.shaders().stream(), counter.shaders().stream())
                .toList();
    }

    @Override
    public AggregateColumns run(Work work, Members all) {
        Members members = values.of(work, all);
        List<DeviceColumn> pair = new ArrayList<>(members.groups().asKeys(work, members.rows()));
        pair.add(members.values());
        Numbering pairs = Numbering.of(work, pair, Buffer.NONE, members.rows()).tightened(work);
        Members distinct = members.pick(work, pairs.firstRows());
        DeviceColumn result = switch (reduction.function()) {
            case COUNT_DISTINCT -> sizes(work, distinct);
            case DISTINCT -> Sequences.byValue(work, distinct, false).lists();
            default -> {
                DeviceColumn frequencies = sizes(work, new Members(members.table(), pairs.groups()));
                List<SortKey> order =
                        List.of(new SortKey(frequencies, SortOrder.DESCENDING), SortKey.ascending(distinct.values()));
                yield Sequences.by(work, distinct, order).at(FIRST);
            }
        };
        return new AggregateColumns(Map.of(reduction, result));
    }

    private DeviceColumn sizes(Work work, Members members) {
        return counter.run(work, members).of(Reduction.LEN);
    }
}
