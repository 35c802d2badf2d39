package io.broadhead.engine.aggregate;

import io.broadhead.engine.aggregate.state.States;
import io.broadhead.engine.aggregate.state.Statistic;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// Shows one worker's batches to a [Statistic], less the rows that it must not see.
final class Tracker {
    private final AggregatePlan.Tracked tracked;
    private final Statistic statistic;
    private final boolean grouped;
    private final Vec[] inputs;
    private final Vec[] narrowed;
    private int[] rows = {};
    private int[] narrowedIds = {};

    Tracker(AggregatePlan.Tracked tracked, boolean grouped) {
        this.grouped = grouped;
        this.tracked = tracked;
        this.statistic = tracked.statistic();
        this.narrowed =
                statistic.inputs().stream().map(term -> new Vec(term.type(), 1)).toArray(Vec[]::new);
        this.inputs = narrowed.clone();
    }

    /// How many vectors it takes: the statistic's inputs, and then the filter if there is one.
    int terms() {
        return inputs.length + (tracked.filter() == null ? 0 : 1);
    }

    void update(Groups groups, IntFunction<Vec> terms, int[] ids, int count, IntToLongFunction positions) {
        Arrays.setAll(inputs, terms);
        States states = groups.states(tracked);
        Vec filter = tracked.filter() == null ? null : terms.apply(inputs.length);
        if (filter == null && addsAtOnce(states, inputs, ids, count)) {
            return;
        }
        boolean dropsNulls = statistic.skipsNulls()
                && (inputs[0].validity() != null || inputs[inputs.length - 1].validity() != null);
        if (filter == null && !dropsNulls) {
            statistic.update(states, inputs, ids, count, positions);
        } else {
            int kept = select(filter, dropsNulls, ids, count);
            for (int i = 0; i < inputs.length; i++) {
                narrowed[i].ensureCapacity(rows.length);
                narrowed[i].gather(inputs[i], rows, kept);
            }
            if (kept > 0 && !addsAtOnce(states, narrowed, narrowedIds, kept)) {
                statistic.update(states, narrowed, narrowedIds, kept, row -> positions.applyAsLong(rows[row]));
            }
        }
        if (statistic.held() != null) {
            states.values().account();
        }
    }

    private boolean addsAtOnce(States states, Vec[] values, int[] ids, int count) {
        return (!grouped || (ids[0] == ids[count - 1] && Arrays.equals(ids, 0, count - 1, ids, 1, count)))
                && statistic.addAtOnce(states, ids[0], values, count);
    }

    private int select(@Nullable Vec filter, boolean dropsNulls, int[] ids, int count) {
        if (rows.length < count) {
            rows = new int[Math.min(Batch.MAX_ROWS, 2 * count)];
            narrowedIds = new int[rows.length];
        }
        int kept = 0;
        for (int row = 0; row < count; row++) {
            rows[kept] = row;
            narrowedIds[kept] = ids[row];
            boolean isNull = dropsNulls && (inputs[0].isNull(row) || inputs[inputs.length - 1].isNull(row));
            kept += isNull ? 0 : filter == null ? 1 : filter.ints()[row];
        }
        return kept;
    }
}
