package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Picks, for each row, the value of its partition at an index.
public final class Takes implements Kernel {
    /// So many values fit a core's cache.
    private static final int MOST_CACHED = 1 << 18;

    private static final int OUT_OF_RANGE = Integer.MIN_VALUE;

    private final WindowOp.Indexing rule;
    private final String label;
    private final Operand column;
    private final long[] indices;

    /// The values' numbers from 1, or null if they are the partition's rows as they lie.
    private final long @Nullable [] numbers;

    /// The row of each index among the indices, or null if it is that of its partition.
    private final @Nullable Operand places;

    private final int[] holders;
    private int length;

    Takes(WindowOp.Indexing rule, Operand indices, @Nullable Operand numbers, @Nullable Operand places, String label) {
        this.places = places;
        this.rule = rule;
        this.label = label;
        this.column = indices;
        this.indices = indices.words();
        this.numbers = numbers == null ? null : numbers.words();
        int size = numbers == null ? 0 : numbers.size() + 1;
        indices.memory().reserve((long) Integer.BYTES * size);
        this.holders = new int[size];
    }

    /// How many operands a call has, apart from the places of its indices.
    static int operandCount(Window.Call call) {
        return call.operands().size() - (call.op() instanceof WindowOp.Take take && take.placed() ? 1 : 0);
    }

    /// The values of a whole column at each of some integers, of any type but u64. `label` says what the user wrote.
    /// An error names an index's own row, or what `places` has there.
    public static Column whole(
            Column values,
            Column indices,
            @Nullable Column places,
            WindowOp.Indexing rule,
            String label,
            Context context) {
        Table source = new Table(Schema.of(List.of(""), List.of(indices.type())), List.of(indices), indices.length());
        int size = Partitions.rowCount(source);
        int length = Math.toIntExact(Math.min(values.length(), Integer.MAX_VALUE));
        try (MemoryBudget scratch = context.memory().child()) {
            Bounds reach =
                    size > 0 && Ranks.exist(values.type()) && values.codebooks().isEmpty()
                            ? indices.bounds(context)
                            : null;
            if (reach != null
                    && reach.least() >= 0
                    && reach.greatest() < length
                    && reach.greatest() - reach.least() < Math.min(MOST_CACHED, 2L * size)) {
                return fromCache(values, indices, reach, scratch, context);
            }
            scratch.reserve((long) Integer.BYTES * size);
            int[] rows = new int[size];
            Stripe.forEach(size, context, stripe -> {
                RowReader reader = new RowReader(source);
                for (int row = stripe.from(), count; row < stripe.to(); row += count) {
                    Batch batch = reader.next(row, stripe.to());
                    count = batch.size();
                    Vec given = batch.column(0);
                    long[] words = Operand.words(given, count);
                    for (int i = 0; i < count; i++) {
                        int position = given.isNull(i) ? Gather.NULL : resolve(words[i], length, rule);
                        if (position == OUT_OF_RANGE) {
                            long place = places != null && places.get(row + i) instanceof Long own ? own : row + i;
                            throw outOfRange(label, words[i], length, place);
                        }
                        rows[row + i] = position;
                    }
                }
            });
            return length == 0 ? Tabulation.nulls(values.type(), size, context) : Gather.column(values, rows, context);
        }
    }

    /// Where the indices are all in range and reach few values, those are loaded once, and each batch picks from them.
    private static Column fromCache(
            Column values, Column indices, Bounds reach, MemoryBudget scratch, Context context) {
        long first = reach.least();
        int span = (int) (reach.greatest() - first) + 1;
        scratch.reserve((Long.BYTES + 1L) * span);
        Vec near = values.slice(first, span).contiguous(scratch).load(0, null, span, new Vec(values.type(), span));
        return Tabulation.byStripes(values.type(), (int) indices.length(), context, (stripe, result) -> {
            int[] rows = new int[Math.min(stripe.size(), Batch.MAX_ROWS)];
            Vec picked = new Vec(values.type(), rows.length);
            WordReader reader = new WordReader();
            indices.slice(stripe.from(), stripe.size()).forEachBatch((given, count) -> {
                context.checkCancelled();
                long[] words = reader.of(given, count);
                for (int i = 0; i < count; i++) {
                    rows[i] = (int) (words[i] - first);
                }
                picked.gather(near, rows, count).addNulls(given, count);
                result.append(picked, count);
            });
        });
    }

    /// The position that an index names among `length` values, or else [Gather#NULL] or [#OUT_OF_RANGE].
    private static int resolve(long index, int length, WindowOp.Indexing rule) {
        if (index >= 0 && index < length) {
            return (int) index;
        }
        if (index < 0 && index >= -length && rule.fromEnd()) {
            return (int) (index + length);
        }
        return rule.lenient() ? Gather.NULL : OUT_OF_RANGE;
    }

    static ComputeException outOfRange(String label, long index, long length, long row) {
        return new ComputeException(label + " got the index " + index + " for " + length + " rows, at row " + row);
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            int start = cells.starts[i];
            if (index == start) {
                length = numbers == null
                        ? cells.ends[i] - start
                        : Alignment.locate(numbers, start, cells.ends[i], holders);
            }
            int position = column.isValid(index) ? resolve(indices[index], length, rule) : Gather.NULL;
            if (position == OUT_OF_RANGE) {
                throw outOfRange(label, indices[index], length, places == null ? index - start : places.words()[index]);
            }
            cells.nulls[i] = position == Gather.NULL;
            cells.words[i] = numbers == null ? start + position : holders[position + 1];
        }
    }
}
