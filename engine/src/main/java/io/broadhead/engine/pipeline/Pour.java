package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/// Gathers rows in the source's order, and pauses the scan whenever they fill their room, so that they can be taken
/// away.
final class Pour implements Sink {
    private final Schema schema;
    private final long room;
    private final MemoryBudget budget;
    private final Map<Integer, Table> morsels = new ConcurrentSkipListMap<>();
    private volatile MemoryBudget memory;

    Pour(Schema schema, long room, MemoryBudget budget) {
        this.schema = schema;
        this.room = room;
        this.budget = budget;
        this.memory = budget.child();
    }

    @Override
    public Worker newWorker(Job job) {
        return new Worker() {
            private @Nullable TableBuilder open;
            private long lastRows;

            @Override
            public boolean accept(Batch batch) {
                open = open == null ? new TableBuilder(schema, memory, lastRows) : open;
                open.append(batch::column, batch.size());
                if (memory.reserved() >= room) {
                    job.pause();
                }
                return true;
            }

            @Override
            public void endMorsel(int morsel) {
                if (open != null) {
                    lastRows = open.rows();
                    morsels.put(morsel, open.finish());
                    open = null;
                }
            }
        };
    }

    /// The rows since the last call. It may be called at each pause.
    @Override
    public Table finish() {
        Table rows = Table.concat(schema, List.copyOf(morsels.values()));
        morsels.clear();
        memory.close();
        memory = budget.child();
        return rows;
    }
}
