package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/// Keeps the first rows of a stable sort without holding the rest.
///
/// Each worker sorts its candidates whenever they pile up. The last one that it keeps then rules out most later rows
/// before their other columns are loaded, and with them those that tie with it, since they come later in the input.
public final class TopK implements Sink {
    /// For more rows than this, sorting everything is as fast.
    public static final long MOST_ROWS = 1 << 17;

    private static final String POSITION = "\0position";

    private final Schema schema;
    private final Schema numbered;
    private final List<Step.Ordering> keys;
    private final long wanted;
    private final Context context;
    private final List<Step.Ordering> written;
    private final Queue<Candidates> workers = new ConcurrentLinkedQueue<>();

    public TopK(Schema schema, List<Step.Ordering> keys, long wanted, Context context) {
        this.schema = schema;
        this.numbered = Schemas.plus(schema, POSITION, DataType.INT64);
        this.keys = Stream.concat(keys.stream(), Stream.of(new Step.Ordering(POSITION, SortOrder.ASCENDING)))
                .toList();
        this.wanted = wanted;
        this.context = context;
        this.written = keys;
    }

    @Override
    public Worker newWorker(Job job) {
        Candidates worker = new Candidates();
        workers.add(worker);
        return worker;
    }

    @Override
    public Table finish() {
        Table all = Table.concat(numbered, workers.stream().map(Candidates::all).toList());
        Table top = Sorter.sort(all, keys, wanted, schema, context);
        workers.forEach(worker -> worker.memory.close());
        return top;
    }

    private final class Candidates implements Worker {
        private final Vec positions = new Vec(DataType.INT64, 1);
        private MemoryBudget memory = context.memory().child();
        private Table best = Table.concat(numbered, List.of());
        private TableBuilder recent = new TableBuilder(numbered, memory, 0);
        private final Threshold threshold = new Threshold(schema, written, (int) wanted, context.simd());

        @Override
        public boolean accept(Batch batch) {
            threshold.filter(batch);
            int count = batch.size();
            if (count > 0) {
                positions.ensureCapacity(count);
                for (int i = 0; i < count; i++) {
                    positions.longs()[i] = batch.sourceRow(i);
                }
                recent.append(column -> column < schema.size() ? batch.column(column) : positions, count);
            }
            if (recent.rows() >= Math.max(2 * wanted, Batch.MAX_ROWS)) {
                prune();
            }
            return true;
        }

        private void prune() {
            MemoryBudget next = context.memory().child();
            best = Sorter.sort(
                    all(), keys, wanted, numbered, context.onOneThread().with(next));
            memory.close();
            memory = next;
            recent = new TableBuilder(numbered, memory, 0);
            threshold.set(best.slice(best.rows() - 1, 1));
        }

        Table all() {
            return Table.concat(numbered, List.of(best, recent.finish()));
        }
    }
}
