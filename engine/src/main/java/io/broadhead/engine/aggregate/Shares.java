package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;

/// Folds rows into groups that are numbered already, so that nothing is hashed. Each worker has a state for every
/// group.
final class Shares {

    private final AggregatePlan plan;
    private final Folding folding;
    private final int count;
    private final Function<Batch, int[]> ids;
    private final Context context;
    private final Queue<Groups> shares = new ConcurrentLinkedQueue<>();

    /// Each morsel's own states, where they must be merged in order.
    private final Map<Integer, Groups> byMorsel = new ConcurrentSkipListMap<>();

    private Shares(AggregatePlan plan, Folding folding, int count, Function<Batch, int[]> ids, Context context) {
        this.plan = plan;
        this.folding = folding;
        this.count = count;
        this.ids = ids;
        this.context = context;
    }

    /// The states of `count` groups, which are charged to the context's budget. `ids` gives the group of each row.
    static Groups fold(
            Pipeline rows,
            AggregatePlan plan,
            Folding folding,
            int count,
            Function<Batch, int[]> ids,
            Meter meter,
            Context context) {
        Shares all = new Shares(plan, folding, count, ids, context);
        rows.drive(_ -> all.newWorker(), meter);
        return meter.time(all::merged);
    }

    private Groups newGroups() {
        Groups groups = new Groups(plan, context.memory());
        groups.growTo(count);
        return groups;
    }

    private Sink.Worker newWorker() {
        Groups groups = newGroups();
        shares.add(groups);
        Folding.Worker folder = folding.newWorker(groups, context.memory());
        boolean inOrder = plan.followsOrder();
        return new Sink.Worker() {
            private long position;

            @Override
            public void startMorsel(int morsel) {
                position = (long) morsel << Reducer.ROW_BITS;
            }

            @Override
            public boolean accept(Batch batch) {
                long first = position;
                folder.update(batch, ids.apply(batch), row -> first + row);
                position += batch.size();
                return true;
            }

            @Override
            public void endMorsel(int morsel) {
                if (inOrder) {
                    Groups own = newGroups();
                    own.merge(groups);
                    byMorsel.put(morsel, own);
                    groups.clear();
                    groups.growTo(count);
                }
            }
        };
    }

    private Groups merged() {
        Groups all = Objects.requireNonNullElseGet(shares.poll(), this::newGroups);
        byMorsel.values().forEach(all::merge);
        while (byMorsel.isEmpty() && !shares.isEmpty()) {
            context.checkCancelled();
            all.merge(shares.remove());
        }
        return all;
    }
}
