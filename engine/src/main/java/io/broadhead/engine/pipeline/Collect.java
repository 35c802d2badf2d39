package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gathers rows in the source's order, and stops the scan once it has enough.
final class Collect implements Sink {
    private final Schema schema;
    private final int[] columns;
    private final boolean keepsAllRows;
    private final long wanted;
    private final MemoryBudget memory;
    /// The complete morsels that wait for an earlier one.
    private final Map<Integer, Table> waiting = new HashMap<>();

    /// The morsels that are complete with no gap before them, and their rows.
    private final List<Table> prefix = new ArrayList<>();

    private long prefixRows;

    /// A sink whose result has at least the first `wanted` rows of some columns.
    ///
    /// @param keepsAllRows whether every row of a morsel arrives, so that buffers can be sized at once
    Collect(Schema input, int[] columns, long wanted, boolean keepsAllRows, MemoryBudget memory) {

        this.schema =
                input.select(Arrays.stream(columns).mapToObj(input.names()::get).toList());
        this.columns = columns;
        this.keepsAllRows = keepsAllRows;
        this.wanted = wanted;
        this.memory = memory;
    }

    @Override
    public Worker newWorker(Job job) {
        return new Worker() {
            private @Nullable TableBuilder open;
            private long capacity;
            private long lastRows;

            @Override
            public void expect(long scanned) {
                long most = Math.min(wanted, scanned);
                capacity = keepsAllRows ? most : Math.min(most, lastRows * 9 / 8);
            }

            private TableBuilder rows() {
                open = open == null ? new TableBuilder(schema, memory, capacity) : open;
                return open;
            }

            @Override
            public boolean accept(Batch batch) {
                rows().append(column -> batch.column(columns[column]), batch.size());
                return rows().rows() < wanted;
            }

            @Override
            public void endMorsel(int morsel) {
                Table part = rows().finish();
                open = null;
                lastRows = part.rows();
                complete(morsel, part, job);
            }
        };
    }

    private synchronized void complete(int morsel, Table rows, Job job) {
        waiting.put(morsel, rows);
        while (prefixRows < wanted && waiting.remove(prefix.size()) instanceof Table next) {
            prefix.add(next);
            prefixRows += next.rows();
        }
        if (prefixRows >= wanted) {
            job.skipFrom(prefix.size());
        }
    }

    @Override
    public synchronized Table finish() {
        return Table.concat(schema, prefix);
    }
}
