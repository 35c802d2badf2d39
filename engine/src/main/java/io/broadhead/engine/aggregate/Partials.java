package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.hash.KeyWords;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.engine.source.Cursor;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The states that workers and devices have handed over, and their merging into the result.
///
/// Many groups are split by hash into partitions, which are merged in parallel and each fit the cache.
public final class Partials {
    private static final int PARTITIONS = 64;
    private static final String FIRST = "\0first";

    private final AggregatePlan plan;
    private final Context context;
    private final MemoryBudget held;
    private final Schema partialSchema;
    private final Schema numbered;
    private final List<Queue<Table>> partitions = Stream.<Queue<Table>>generate(ConcurrentLinkedQueue::new)
            .limit(PARTITIONS)
            .toList();

    Partials(AggregatePlan plan, Context context) {
        this.plan = plan;
        this.context = context;
        this.held = context.memory().child();
        this.partialSchema = plan.partialSchema();
        this.numbered = Schemas.plus(plan.step().schema(), FIRST, DataType.INT64);
    }

    /// The aggregation's result, from a table of [AggregatePlan#partialSchema].
    public static Table finish(AggregatePlan plan, Table partial, Context context) {
        Partials partials = new Partials(plan, context);
        Groups groups = new Groups(plan, partials.held);
        partials.merge(partial, groups);
        return partials.finish(List.of(groups));
    }

    /// The budget for whatever is needed only until the result is made.
    MemoryBudget scratch() {
        return held;
    }

    /// Moves all of a worker's groups into the partitions.
    void flush(Groups groups) {
        long[] hashes = new KeyWords(plan.keys().stream().map(Term::type).toList())
                .load(groups.keys().toArray(Vec[]::new), groups.size());
        int[] sizes = new int[PARTITIONS];
        for (long hash : hashes) {
            sizes[partition(hash)]++;
        }
        int[][] members = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        Arrays.fill(sizes, 0);
        for (int id = 0; id < hashes.length; id++) {
            int partition = partition(hashes[id]);
            members[partition][sizes[partition]++] = id;
        }
        for (int partition = 0; partition < PARTITIONS; partition++) {
            partitions.get(partition).add(Groups.tabulate(partialSchema, members[partition], groups::read, held));
        }
        groups.clear();
    }

    /// A hash table places keys by the top half of the hash, so partitions use the other.
    private static int partition(long hash) {
        return (int) (hash >>> 24) & (PARTITIONS - 1);
    }

    /// The result, given the groups that workers still hold.
    Table finish(List<Groups> unflushed) {
        try (held) {
            List<Groups> all = new ArrayList<>(unflushed);
            if (all.isEmpty() || plan.step().dense().isPresent()) {
                all.addFirst(everyDenseKey());
            }
            long toMerge = all.stream().skip(1).mapToLong(Groups::size).sum();
            boolean few = partitions.getFirst().isEmpty() && toMerge <= PARTITIONS * 256;
            return ordered(few ? mergeIntoFirst(all) : mergeByPartition(all));
        }
    }

    private Groups everyDenseKey() {
        Groups groups = new Groups(plan, held);
        int keys = plan.step().dense().orElse(0);
        Vec key = new Vec(DataType.INT32, Math.min(keys, Batch.MAX_ROWS));
        while (groups.size() < keys) {
            context.checkCancelled();
            int first = groups.size();
            Arrays.setAll(key.ints(), row -> first + row);
            var _ = groups.assign(new Vec[] {key}, Math.min(key.capacity(), keys - first), _ -> 0);
        }
        return groups;
    }

    private Table mergeIntoFirst(List<Groups> all) {
        for (Groups other : all.subList(1, all.size())) {
            merge(Groups.tabulate(partialSchema, ids(other), other::read, held), all.getFirst());
        }
        return results(all.getFirst());
    }

    private Table mergeByPartition(List<Groups> all) {
        new Job(context, all.size()).run(() -> index -> flush(all.get(index)));
        return Table.concat(numbered, context.map(PARTITIONS, partition -> {
            try (MemoryBudget memory = held.child()) {
                Groups groups = new Groups(plan, memory);
                merge(Table.concat(partialSchema, List.copyOf(partitions.get(partition))), groups);
                partitions.get(partition).clear();
                return results(groups);
            }
        }));
    }

    private void merge(Table partial, Groups into) {
        Cursor.forEachBatch(partial, held, batch -> {
            context.checkCancelled();
            into.merge(batch);
        });
    }

    private static int[] ids(Groups groups) {
        return IntStream.range(0, groups.size()).toArray();
    }

    private Table results(Groups groups) {
        Measures measures = new Measures(plan, groups);
        int keys = plan.keys().size();
        List<Step.Measure> wanted = plan.step().measures();
        return Groups.tabulate(
                numbered,
                ids(groups),
                (column, ids, count, out) -> {
                    if (column >= keys && column < keys + wanted.size()) {
                        return measures.read(wanted.get(column - keys).reduction(), ids, count, out);
                    }
                    return groups.read(Math.min(column, keys), ids, count, out);
                },
                context.memory());
    }

    private Table ordered(Table groups) {
        Step.Aggregate step = plan.step();
        if (!step.ordered()) {
            return groups.select(step.schema().names());
        }
        String key = step.dense().isPresent() ? step.keys().getFirst().name() : FIRST;
        return Sorter.sort(
                groups, List.of(new Step.Ordering(key, SortOrder.ASCENDING)), groups.rows(), step.schema(), context);
    }
}
