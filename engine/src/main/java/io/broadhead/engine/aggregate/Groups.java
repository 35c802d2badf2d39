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
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/// The states of one thread's groups, which are numbered from 0.
final class Groups {
    private static final int MOST_WORDS = Integer.MAX_VALUE - 16;

    private final AggregatePlan plan;
    private final MemoryBudget memory;
    private final Slots slots;

    /// What a new group holds in the main array.
    private final long[] initial;

    /// The slot of a statistic's first word, and its values.
    private record Place(int slot, HeldValues values) {}

    /// Statistics are looked up for each batch, which is too often to hash their terms.
    private final IdentityHashMap<AggregatePlan.Tracked, Place> places = new IdentityHashMap<>();

    /// The values of `places` that are in use, in the order of their columns.
    private final List<HeldValues> held = new ArrayList<>();

    private long[] words = {};
    private long[] nulls = {};
    private int capacity;
    private int size;

    Groups(AggregatePlan plan, MemoryBudget memory) {
        this.plan = plan;
        this.memory = memory;
        this.slots = new Slots(plan);
        this.initial = new long[slots.width()];
        plan.accumulators().stream()
                .filter(accumulator -> accumulator.fold().initial() != 0)
                .forEach(accumulator -> initial[slots.of(plan.offset(accumulator))] =
                        accumulator.fold().initial());
        plan.tracked().forEach((tracked, word) -> {
            DataType type = tracked.statistic().held();
            HeldValues own = new HeldValues(Objects.requireNonNullElse(type, DataType.BOOLEAN), memory);
            places.put(tracked, new Place(tracked.statistic().words() == 0 ? 0 : slots.of(word), own));
            if (type != null) {
                held.add(own);
            }
        });
    }

    int size() {
        return size;
    }

    /// The main array of [Slots]. It changes when groups are added.
    long[] words() {
        return words;
    }

    /// The same for the counts of nulls.
    long[] nulls() {
        return nulls;
    }

    /// One of the plan's words, for every group. It is valid until groups are added.
    record Word(long[] array, int first, int stride) {
        int index(int group) {
            return first + group * stride;
        }

        long of(int group) {
            return array[index(group)];
        }
    }

    Word word(int word) {
        return new Word(
                slots.countsNulls(word) ? nulls : words,
                slots.carries(word) ? Folds.carry(words, slots.of(word)) : slots.of(word),
                slots.stride(word));
    }

    /// An id past every group, whose words may be written and are never read.
    int spare() {
        return size;
    }

    /// Valid until groups are added.
    ///
    /// @param tracked the very object that is in [AggregatePlan#tracked]
    States states(AggregatePlan.Tracked tracked) {
        Place place = requireNonNull(places.get(tracked));
        return new States(words, slots.width(), place.slot, place.values);
    }

    /// Adds groups with no rows until there are `count`.
    void growTo(int count) {
        if (count >= capacity) {
            enlarge(count);
        }
        int width = slots.width();
        for (int half = 0; half < slots.halves(); half++) {
            Arrays.fill(words, (half * capacity + size) * width, (half * capacity + count) * width, 0);
        }
        Arrays.fill(nulls, size * slots.nullsWidth(), count * slots.nullsWidth(), 0);
        for (int slot = 0; slot < width; slot++) {
            for (int group = size; initial[slot] != 0 && group < count; group++) {
                words[group * width + slot] = initial[slot];
            }
        }
        size = count;
    }

    private void enlarge(int count) {
        int width = slots.width();
        int perGroup = slots.halves() * width + slots.nullsWidth();
        if (count >= MOST_WORDS / perGroup) {
            throw new LimitException("one thread may hold " + MOST_WORDS / perGroup + " groups with these aggregates");
        }
        int larger = Math.clamp(2L * capacity, count + 1, MOST_WORDS / perGroup);
        memory.reserve((long) Long.BYTES * perGroup * (larger - capacity));
        long[] old = words;
        words = new long[slots.halves() * larger * width];
        for (int half = 0; half < slots.halves(); half++) {
            System.arraycopy(old, half * capacity * width, words, half * larger * width, size * width);
        }
        nulls = Arrays.copyOf(nulls, larger * slots.nullsWidth());
        held.forEach(each -> each.ensureCapacity(larger));
        capacity = larger;
    }

    /// Folds each row `i` of a batch of [AggregatePlan#stateTypes] into the group `ids[i]`.
    void merge(Batch partial, int[] ids) {
        int count = partial.size();
        for (Accumulator accumulator : plan.accumulators()) {
            Fold fold = accumulator.fold();
            int offset = plan.offset(accumulator);
            Word own = word(offset);
            long[] first = partial.column(offset).longs();
            long[] second = partial.column(offset + fold.words() - 1).longs();
            fold.merge(own, ids, first, second, count);
        }
        plan.tracked().forEach((tracked, offset) -> merge(tracked.statistic(), offset, states(tracked), partial, ids));
    }

    /// Folds each of another's groups into the one of the same number.
    void merge(Groups other) {
        for (Accumulator accumulator : plan.accumulators()) {
            Fold fold = accumulator.fold();
            int offset = plan.offset(accumulator);
            Word own = word(offset);
            Word first = other.word(offset);
            Word second = other.word(offset + fold.words() - 1);
            for (int group = 0; group < size; group++) {
                fold.merge(own.array, own.index(group), first.of(group), second.of(group));
            }
        }
        for (AggregatePlan.Tracked tracked : plan.tracked().keySet()) {
            states(tracked).merge(tracked.statistic(), other.states(tracked), size);
        }
    }

    private void merge(Statistic statistic, int offset, States states, Batch partial, int[] ids) {
        long[][] columns = new long[statistic.words()][];
        Arrays.setAll(columns, word -> partial.column(offset + word).longs());
        Vec value = statistic.held() == null ? null : partial.column(plan.words() + held.indexOf(states.values()));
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
        int width = plan.words();
        List<Column> columns = new ArrayList<>();
        for (DataType type : schema.dtypes()) {
            int word = columns.size();
            columns.add(
                    word >= width
                            ? GroupColumn.of(type, size, budget, held.get(word - width)::read)
                            : GroupColumn.inBatches(type, size, budget, (first, count, out) -> {
                                Word own = word(word);
                                long[] column = out.longs();
                                for (int i = 0; i < count; i++) {
                                    column[i] = own.of(first + i);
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
