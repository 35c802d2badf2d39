package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.kernel.RowFailure;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Computed;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.OrderWords;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Inequality;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds the candidates of a join on inequalities. The held rows are sorted by one term, whose bounds cut
/// out a range. A tree over a second term then skips the parts of it that miss that one's bound, so the
/// time follows the size of the result.
///
/// An operand that fails only costs speed: all rows become candidates, and the conditions raise if they
/// reach it.
final class SortedRanges {
    private final List<Inequality> bounds;
    private final int onFirst;
    private final int[] rows;
    private final long[] words;
    private final @Nullable MaxTree second;
    private final boolean ordered;
    private final Evaluator limits;
    private final MemoryBudget memory;

    private SortedRanges(List<Inequality> all, Sides sides, boolean ordered, Context context) {
        // A term that is bounded on both sides leaves the least.
        Term first = Collections.max(
                        all,
                        Comparator.comparingLong(one -> all.stream()
                                .filter(other -> other.held().equals(one.held()))
                                .count()))
                .held();
        List<Inequality> primary =
                all.stream().filter(bound -> bound.held().equals(first)).toList();
        this.bounds = Stream.concat(
                        primary.stream(),
                        all.stream()
                                .filter(bound -> !bound.held().equals(first))
                                .limit(1))
                .toList();
        this.onFirst = primary.size();
        Inequality last = bounds.getLast();
        List<Column> columns = Computed.table(sides.held().table(), List.of(first, last.held()), context)
                .columns();
        this.memory = context.memory();
        this.rows = OrderWords.sortedRows(columns.getFirst(), context);
        this.words = inOrder(columns.getFirst(), 0);
        this.second = bounds.size() == onFirst
                ? null
                : new MaxTree(inOrder(columns.getLast(), last.below() ? -1 : 0), memory);
        this.ordered = ordered;
        this.limits = new Evaluator(
                sides.probe(), bounds.stream().map(Inequality::bound).toList());
    }

    static Optional<Supplier<Candidates>> of(List<Inequality> bounds, Sides sides, boolean ordered, Context context) {
        if (bounds.isEmpty()) {
            return Optional.empty();
        }
        try {
            SortedRanges index = new SortedRanges(bounds, sides, ordered, context);
            return Optional.of(
                    () -> index.ordered ? new InRowOrder(index.new Search(), index.memory) : index.new Search());
        } catch (ComputeException _) {
            return Optional.empty();
        }
    }

    private long[] inOrder(Column column, long flip) {
        long[] byRow = OrderWords.of(column, memory);
        return Arrays.stream(rows).mapToLong(row -> byRow[row] ^ flip).toArray();
    }

    private final class Search implements Candidates {
        private final Evaluator.Results values = limits.newResults(memory);
        private final int[] from = new int[Batch.MAX_ROWS];
        private final int[] to = new int[Batch.MAX_ROWS];
        private final long[] limit = new long[Batch.MAX_ROWS];

        @Override
        public void start(Batch probe) {
            int count = probe.size();
            Arrays.fill(from, 0, count, 0);
            Arrays.fill(to, 0, count, rows.length);
            try {
                values.compute(probe);
            } catch (RowFailure _) {
                Arrays.fill(limit, Long.MIN_VALUE);
                return;
            }
            for (int b = 0; b < bounds.size(); b++) {
                Inequality bound = bounds.get(b);
                Vec value = values.get(b);
                OrderWords.write(value, count, limit);
                boolean strict =
                        bound.strict() && OrderWords.areExact(bound.held().type());
                for (int row = 0; row < count; row++) {
                    if (value.isNull(row)) {
                        to[row] = 0;
                    } else if (b >= onFirst) {
                        limit[row] ^= bound.below() ? -1 : 0;
                        limit[row] += strict && limit[row] < Long.MAX_VALUE ? 1 : 0;
                    } else if (bound.below()) {
                        to[row] = Bisection.countBelow(words, from[row], to[row], limit[row], !strict);
                    } else {
                        from[row] = Bisection.countBelow(words, from[row], to[row], limit[row], strict);
                    }
                }
            }
        }

        @Override
        public int next(int row, int[] out, int at, int most) {
            int count = 0;
            int place = from[row];
            while (count < most && place < to[row]) {
                place = second == null ? place : second.firstAtLeast(limit[row], place);
                if (place < to[row]) {
                    out[at + count++] = rows[place++];
                }
            }
            from[row] = place;
            return count;
        }
    }
}
