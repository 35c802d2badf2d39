package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.kernel.RowFailure;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Cursor;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.ComputeException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A scan and the operators that its batches pass through.
public final class Pipeline {
    /// A scan of fewer rows stays on the calling thread, since waking another takes longer than it does.
    private static final long FEWEST_ROWS_TO_SHARE = 16_384;

    /// An operator that changes batches as they pass.
    ///
    /// @param newWorker makes one worker's function from a batch to the next, valid as long as the first is
    /// @param counts whether its rows are its stage's result
    private record Link(Function<MemoryBudget, UnaryOperator<Batch>> newWorker, Meter meter, boolean counts) {}

    private final Scan scan;
    private final int columns;
    private final Meter reading;
    private final LongFunction<OptionalLong> origin;
    private final List<Link> links = new ArrayList<>();
    private boolean keepsRows = true;

    /// Starts a pipeline that closes the scan once it has run.
    ///
    /// @param columns how many columns the scan has; the one after them holds each row's number
    /// @param origin the row of the query's source that a row of the scan came from, where that is known
    public Pipeline(Scan scan, int columns, Meter reading, LongFunction<OptionalLong> origin) {
        this.scan = scan;
        this.columns = columns;
        this.reading = reading;
        this.origin = origin;
    }

    public Pipeline filter(Filter filter, Meter meter) {
        links.add(new Link(filter::newWorker, meter, false));
        keepsRows = false;
        return this;
    }

    public Pipeline project(Evaluator terms, Meter meter) {
        links.add(new Link(memory -> new Projector(terms.newResults(memory), terms.size()), meter, true));
        return this;
    }

    /// Whether every row of the scan reaches the sink.
    public boolean keepsRows() {
        return keepsRows;
    }

    public List<Scan.Morsel> morsels() {
        return scan.morsels();
    }

    /// Pushes every row into a sink. The meters are kept only if `timed`.
    public Table run(Sink sink, Meter sinking, Context context, boolean timed) {
        try (scan) {
            long rows = morsels().stream().mapToLong(Scan.Morsel::rows).sum();
            boolean shares = rows >= FEWEST_ROWS_TO_SHARE || TableSource.isCutForTests();
            Job job =
                    new Job(shares ? context : context.onOneThread(), morsels().size());
            int threads = job.threads();
            job.run(() -> new Driver(sink.newWorker(job), sinking, context, new Stopwatch(timed, threads)));
        } catch (RowFailure failure) {
            OptionalLong row = origin.apply(failure.position());
            throw new ComputeException(
                    failure.getMessage() + (row.isPresent() ? ", at row " + row.getAsLong() + " of the source" : ""));
        }
        return sinking.time(sink::finish);
    }

    /// One thread's loop over the batches of its morsels.
    private final class Driver implements IntConsumer, Batch.Loader {
        private final Sink.Worker sink;
        private final Meter sinking;
        private final Context context;
        private final Stopwatch watch;
        private final Cursor cursor = new Cursor(scan, columns);
        private final Batch read = new Batch(columns + 1, this, cursor::sourceRow);
        private final List<UnaryOperator<Batch>> operators;

        Driver(Sink.Worker sink, Meter sinking, Context context, Stopwatch watch) {
            this.sink = sink;
            this.sinking = sinking;
            this.context = context;
            this.watch = watch;
            this.operators = links.stream()
                    .map(link -> link.newWorker.apply(context.memory()))
                    .toList();
        }

        @Override
        public void accept(int morsel) {
            sink.startMorsel(morsel);
            var _ = watch.switchTo(reading);
            cursor.seek(morsel);
            while (cursor.next(read) && push()) {
                context.checkCancelled();
                var _ = watch.switchTo(reading);
            }
            var _ = watch.switchTo(sinking);
            sink.endMorsel(morsel);
            var _ = watch.switchTo(null);
        }

        private boolean push() {
            Batch batch = read;
            watch.count(reading, batch.size());
            for (int i = 0; i < operators.size() && batch.size() > 0; i++) {
                Meter meter = links.get(i).meter;
                var _ = watch.switchTo(meter);
                batch = operators.get(i).apply(batch);
                if (links.get(i).counts) {
                    watch.count(meter, batch.size());
                }
            }
            var _ = watch.switchTo(sinking);
            return batch.size() == 0 || sink.accept(batch);
        }

        /// Columns are loaded when an operator first asks for them, but that time is the scan's.
        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            Meter asker = watch.switchTo(reading);
            Vec vec = cursor.load(column, rows, count);
            var _ = watch.switchTo(asker);
            return vec;
        }

        @Override
        public @Nullable MemorySegment inPlace(int column) {
            return cursor.inPlace(column);
        }

        @Override
        public int magnitude(int column) {
            return cursor.magnitude(column);
        }
    }
}
