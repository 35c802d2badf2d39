package io.broadhead.engine.join;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.LimitException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A table from which any thread gathers rows at random. A column is made contiguous when it is first
/// needed.
final class HeldRows {
    private static final int MOST_ROWS_TO_ENCODE = 1 << 16;
    private static final int PROBES_PER_ENCODED_ROW = 16;

    private final Table table;
    private final boolean encodesStrings;
    private final MemoryBudget memory;
    private final AtomicReferenceArray<@Nullable Chunk> chunks;

    HeldRows(Table table, MemoryBudget memory) {
        this(table, 0, memory);
    }

    /// @param probes about how many rows will probe
    HeldRows(Table table, long probes, MemoryBudget memory) {
        this.encodesStrings = table.rows() <= Math.min(MOST_ROWS_TO_ENCODE, probes / PROBES_PER_ENCODED_ROW);
        if (table.rows() > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException("a join holds at most " + ColumnBuilder.MOST_CHUNK_ROWS
                    + " rows of one input in memory, and got " + table.rows());
        }
        this.table = table;
        this.memory = memory;
        this.chunks = new AtomicReferenceArray<>(table.columns().size());
    }

    Table table() {
        return table;
    }

    int rows() {
        return (int) table.rows();
    }

    /// Row 0 can be read even when there are none.
    Chunk column(int index) {
        Chunk chunk = chunks.get(index);
        if (chunk != null) {
            return chunk;
        }
        Column column = table.columns().get(index);
        synchronized (column) {
            if (chunks.get(index) == null) {
                Chunk whole =
                        (table.rows() == 0 ? Column.ofBoxed(column.type(), 1, _ -> null) : column).contiguous(memory);
                chunks.set(index, encodesStrings ? StringsByRow.encode(whole, column.type(), memory) : whole);
            }
        }
        return requireNonNull(chunks.get(index));
    }

    /// Takes a batch of all the columns, and the number of its first row.
    interface Reader {
        void read(Vec[] columns, int count, int first);
    }

    /// Passes every row to one of the readers, of which each thread gets its own.
    void read(Supplier<Reader> newReader, Context context) {
        Pipeline.over(table, context)
                .drive(
                        _ -> {
                            Reader reader = newReader.get();
                            Vec[] columns = new Vec[table.columns().size()];
                            return batch -> {
                                Arrays.setAll(columns, batch::column);
                                reader.read(columns, batch.size(), (int) batch.sourceRow(0));
                                return true;
                            };
                        },
                        new Meter());
    }

    /// Gives a number to each row of a batch, given the number of its first row.
    interface Numberer {
        void number(Vec[] columns, int count, int first, int[] numbers);
    }

    /// A number for every row, found on all threads.
    int[] number(Supplier<Numberer> newNumberer, Context context) {
        context.memory().reserve((long) Integer.BYTES * rows());
        int[] all = new int[rows()];
        read(
                () -> {
                    Numberer numberer = newNumberer.get();
                    int[] numbers = new int[Math.min(all.length, Batch.MAX_ROWS)];
                    return (columns, count, first) -> {
                        numberer.number(columns, count, first, numbers);
                        System.arraycopy(numbers, 0, all, first, count);
                    };
                },
                context);
        return all;
    }
}
