package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gathers rows in the source's order, and stops the scan once it has enough.
final class Collect implements Sink {
    private final Schema schema;
    private final int[] columns;
    private final List<Scan.Morsel> morsels;
    private final boolean keepsAllRows;
    private final long wanted;
    private final MemoryBudget memory;
    private final @Nullable Table[] parts;

    /// The morsels that are complete with no gap before them, and their rows.
    private final List<Table> prefix = new ArrayList<>();

    private long prefixRows;

    /// A sink whose result has at least the first `wanted` rows of some columns.
    ///
    /// @param keepsAllRows whether every row of a morsel arrives, so that buffers can be sized at once
    Collect(
            Schema input,
            int[] columns,
            List<Scan.Morsel> morsels,
            long wanted,
            boolean keepsAllRows,
            MemoryBudget memory) {
        this.schema =
                input.select(Arrays.stream(columns).mapToObj(input.names()::get).toList());
        this.columns = columns;
        this.morsels = morsels;
        this.keepsAllRows = keepsAllRows;
        this.wanted = wanted;
        this.memory = memory;
        this.parts = new Table[morsels.size()];
    }

    @Override
    public Worker newWorker(Job job) {
        return new Worker() {
            private TableBuilder rows = new TableBuilder(schema, memory, 0);

            @Override
            public void startMorsel(int morsel) {
                long most = Math.min(wanted, morsels.get(morsel).rows());
                rows = new TableBuilder(schema, memory, keepsAllRows ? most : Math.min(most, rows.rows() * 9 / 8));
            }

            @Override
            public boolean accept(Batch batch) {
                rows.append(column -> batch.column(columns[column]), batch.size());
                return rows.rows() < wanted;
            }

            @Override
            public void endMorsel(int morsel) {
                complete(morsel, rows.finish(), job);
            }
        };
    }

    private synchronized void complete(int morsel, Table rows, Job job) {
        parts[morsel] = rows;
        while (prefixRows < wanted && prefix.size() < parts.length && parts[prefix.size()] instanceof Table next) {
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
