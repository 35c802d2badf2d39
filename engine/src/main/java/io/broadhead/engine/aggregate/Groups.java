package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.hash.Grouper;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/// One thread's groups and their states.
final class Groups {
    private static final int MOST_WORDS = Integer.MAX_VALUE - 16;

    private final AggregatePlan plan;
    private final MemoryBudget memory;
    private final Grouper grouper;
    private final List<Extremes> extremes;
    private final long[] initial;

    /// Each group's words, side by side.
    private long[] states = {};

    /// The lowest source row of each group.
    private long[] firsts = {};

    private int size;
    private int[] ids = {};

    Groups(AggregatePlan plan, MemoryBudget memory) {
        this.plan = plan;
        this.memory = memory;
        this.grouper = new Grouper(plan.keys().stream().map(Term::type).toList(), memory);
        this.extremes = plan.extremes().stream()
                .map(extreme -> new Extremes(extreme, memory))
                .toList();
        this.initial = new long[plan.words()];
        plan.accumulators()
                .forEach(accumulator ->
                        initial[plan.offset(accumulator)] = accumulator.fold().initial());
        addNewGroups();
    }

    int size() {
        return size;
    }

    List<Vec> keys() {
        return grouper.keys();
    }

    /// The array changes when groups are added.
    long[] states() {
        return states;
    }

    /// An id past every group, whose states may be written and are never read.
    int spare() {
        return size;
    }

    Extremes extremes(int index) {
        return extremes.get(index);
    }

    /// The group of each of the first `count` rows, valid until the next call. `sourceRows` must only grow from
    /// call to call.
    int[] assign(Vec[] keys, int count, IntToLongFunction sourceRows) {
        int known = size;
        ids = ids.length < count ? new int[Math.min(Batch.MAX_ROWS, 2 * count)] : ids;
        grouper.assign(keys, count, ids);
        addNewGroups();
        for (int row = 0, left = size - known; left > 0; row++) {
            if (ids[row] >= known && firsts[ids[row]] == Long.MAX_VALUE) {
                firsts[ids[row]] = sourceRows.applyAsLong(row);
                left--;
            }
        }
        return ids;
    }

    private void addNewGroups() {
        int width = initial.length;
        if (grouper.size() >= firsts.length) {
            if (grouper.size() >= MOST_WORDS / width) {
                throw new LimitException(
                        "one hash table may hold " + MOST_WORDS / width + " groups with these aggregates");
            }
            int capacity = (int) Math.min(MOST_WORDS / width, 2L * grouper.size() + 1);
            memory.reserve((long) Long.BYTES * (width + 1 + extremes.size()) * (capacity - firsts.length));
            states = Arrays.copyOf(states, capacity * width);
            firsts = Arrays.copyOf(firsts, capacity);
            extremes.forEach(extreme -> extreme.ensureCapacity(capacity));
        }
        for (; size < grouper.size(); size++) {
            System.arraycopy(initial, 0, states, size * width, width);
            firsts[size] = Long.MAX_VALUE;
        }
    }

    /// Folds in a batch of [AggregatePlan#partialSchema].
    void merge(Batch partial) {
        int count = partial.size();
        int firstWord = plan.keys().size() + 1;
        long[] arrivals = partial.column(firstWord - 1).longs();
        int[] groups = assign(
                IntStream.range(0, firstWord - 1).mapToObj(partial::column).toArray(Vec[]::new),
                count,
                row -> arrivals[row]);
        for (int row = 0; row < count; row++) {
            firsts[groups[row]] = Math.min(firsts[groups[row]], arrivals[row]);
        }
        for (Accumulator accumulator : plan.accumulators()) {
            Fold fold = accumulator.fold();
            int offset = plan.offset(accumulator);
            long[] first = partial.column(firstWord + offset).longs();
            long[] second =
                    partial.column(firstWord + offset + fold.words() - 1).longs();
            for (int row = 0; row < count; row++) {
                fold.merge(states, groups[row] * initial.length + offset, first[row], second[row]);
            }
        }
        for (int i = 0; i < extremes.size(); i++) {
            extremes.get(i).update(partial.column(firstWord + plan.words() + i), groups, count);
        }
    }

    /// Makes row `i` what a column of [AggregatePlan#partialSchema] holds for the group `groups[i]`.
    Vec read(int column, int[] groups, int count, Vec out) {
        int word = column - plan.keys().size() - 1;
        if (word < -1) {
            return out.gather(keys().get(column), groups, count);
        }
        if (word >= initial.length) {
            return extremes.get(word - initial.length).read(groups, count, out);
        }
        for (int i = 0; i < count; i++) {
            out.longs()[i] = word < 0 ? firsts[groups[i]] : states[groups[i] * initial.length + word];
        }
        return out;
    }

    /// Fills one column for some groups.
    interface Reader {
        Vec read(int column, int[] groups, int count, Vec out);
    }

    /// A table with a row for each of `groups`.
    static Table tabulate(Schema schema, int[] groups, Reader reader, MemoryBudget memory) {
        int[] batch = new int[Math.min(groups.length, Batch.MAX_ROWS)];
        List<Vec> vectors = schema.dtypes().stream()
                .map(type -> new Vec(type, batch.length))
                .toList();
        TableBuilder table = new TableBuilder(schema, memory, groups.length);
        for (int start = 0; start < groups.length; start += batch.length) {
            int count = Math.min(batch.length, groups.length - start);
            System.arraycopy(groups, start, batch, 0, count);
            table.append(column -> reader.read(column, batch, count, vectors.get(column)), count);
        }
        return table.finish();
    }

    /// Forgets every group, and keeps the memory.
    void clear() {
        grouper.clear();
        extremes.forEach(Extremes::clear);
        size = 0;
        addNewGroups();
    }
}
