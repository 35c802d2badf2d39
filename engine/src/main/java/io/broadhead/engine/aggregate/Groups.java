package io.broadhead.engine.aggregate;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.aggregate.state.HeldValues;
import io.broadhead.engine.aggregate.state.States;
import io.broadhead.engine.aggregate.state.Statistic;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The states of one thread's groups, which are numbered from 0.
final class Groups {
    private static final int MOST_WORDS = Integer.MAX_VALUE - 16;

    private final AggregatePlan plan;
    private final MemoryBudget memory;
    private final long[] initial;
    private final boolean startsAtZero;
    private final Map<AggregatePlan.Tracked, HeldValues> values = new LinkedHashMap<>();

    /// Those of `values` that are in use, in the order of their columns.
    private final List<HeldValues> held = new ArrayList<>();

    /// Each group's words, side by side.
    private long[] words = {};

    private int size;

    Groups(AggregatePlan plan, MemoryBudget memory) {
        this.plan = plan;
        this.memory = memory;
        this.initial = new long[plan.words()];
        plan.accumulators()
                .forEach(accumulator ->
                        initial[plan.offset(accumulator)] = accumulator.fold().initial());
        this.startsAtZero = Arrays.stream(initial).allMatch(word -> word == 0);
        for (AggregatePlan.Tracked tracked : plan.tracked().keySet()) {
            DataType type = tracked.statistic().held();
            HeldValues own = new HeldValues(Objects.requireNonNullElse(type, DataType.BOOLEAN), memory);
            values.put(tracked, own);
            if (type != null) {
                held.add(own);
            }
        }
    }

    int size() {
        return size;
    }

    /// The array changes when groups are added.
    long[] words() {
        return words;
    }

    /// An id past every group, whose words may be written and are never read.
    int spare() {
        return size;
    }

    /// Valid until groups are added.
    States states(AggregatePlan.Tracked tracked) {
        return new States(
                words,
                initial.length,
                requireNonNull(plan.tracked().get(tracked)),
                requireNonNull(values.get(tracked)));
    }

    /// Adds groups with no rows until there are `count`.
    void growTo(int count) {
        int width = initial.length;
        if (count >= words.length / width) {
            if (count >= MOST_WORDS / width) {
                throw new LimitException("one thread may hold " + MOST_WORDS / width + " groups with these aggregates");
            }
            int capacity = Math.clamp(2L * (words.length / width), count + 1, MOST_WORDS / width);
            memory.reserve((long) Long.BYTES * (capacity * width - words.length));
            words = Arrays.copyOf(words, capacity * width);
            held.forEach(each -> each.ensureCapacity(capacity));
        }
        Arrays.fill(words, size * width, count * width, 0);
        for (int word = 0; !startsAtZero && word < width; word++) {
            for (int group = size; initial[word] != 0 && group < count; group++) {
                words[group * width + word] = initial[word];
            }
        }
        size = count;
    }

    /// Folds each row `i` of a batch of [AggregatePlan#stateTypes] into the group `ids[i]`.
    void merge(Batch partial, int[] ids) {
        int count = partial.size();
        for (Accumulator accumulator : plan.accumulators()) {
            Fold fold = accumulator.fold();
            int offset = plan.offset(accumulator);
            long[] first = partial.column(offset).longs();
            long[] second = partial.column(offset + fold.words() - 1).longs();
            for (int row = 0; row < count; row++) {
                fold.merge(words, ids[row] * initial.length + offset, first[row], second[row]);
            }
        }
        plan.tracked().keySet().forEach(tracked -> merge(tracked.statistic(), states(tracked), partial, ids));
    }

    private void merge(Statistic statistic, States states, Batch partial, int[] ids) {
        long[][] columns = new long[statistic.words()][];
        Arrays.setAll(columns, word -> partial.column(states.offset() + word).longs());
        Vec value = statistic.held() == null ? null : partial.column(initial.length + held.indexOf(states.values()));
        long[] other = new long[columns.length];
        for (int row = 0; row < partial.size(); row++) {
            for (int word = 0; word < other.length; word++) {
                other[word] = columns[word][row];
            }
            statistic.merge(states, ids[row], other, value, row);
        }
        states.values().account();
    }

    /// A table of [AggregatePlan#stateTypes], with a row for each group.
    Table write(MemoryBudget budget) {
        Schema schema = AggregatePlan.numbered("state ", plan.stateTypes());
        int width = initial.length;
        List<Column> columns = new ArrayList<>();
        for (DataType type : schema.dtypes()) {
            int word = columns.size();
            columns.add(
                    word >= width
                            ? GroupColumn.of(type, size, budget, held.get(word - width)::read)
                            : GroupColumn.inBatches(type, size, budget, (first, count, out) -> {
                                long[] column = out.longs();
                                for (int i = 0; i < count; i++) {
                                    column[i] = words[(first + i) * width + word];
                                }
                            }));
        }
        return new Table(schema, columns, size);
    }

    /// Forgets every group, and keeps the memory.
    void clear() {
        held.forEach(HeldValues::clear);
        size = 0;
    }
}
