package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.StoredWords;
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
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A scan and the operators that its batches pass through.
public final class Pipeline {
    /// A scan of fewer rows stays on the calling thread, since waking another takes longer than it does.
    private static final long FEWEST_ROWS_TO_SHARE = 16_384;

    /// @param counts whether its rows are those that the meter reports
    private record Link(Operator operator, Meter meter, boolean counts) {}

    private final Scan scan;
    private final int columns;
    private final Meter reading;
    private final LongFunction<OptionalLong> origin;
    private final Context context;
    private final List<Link> links = new ArrayList<>();
    private final List<MemoryBudget> held = new ArrayList<>();
    private boolean keepsRows = true;

    /// By position, the columns of a table that reach this point with all their rows, and so need no copy.
    private Map<Integer, Column> unchanged = Map.of();

    /// Starts a pipeline that closes the scan once it has run.
    ///
    /// @param columns how many columns the scan has; the one after them holds each row's number
    /// @param origin the row of the query's source that a row of the scan came from, where that is known
    public Pipeline(Scan scan, int columns, Meter reading, LongFunction<OptionalLong> origin, Context context) {
        this.scan = scan;
        this.columns = columns;
        this.reading = reading;
        this.origin = origin;
        this.context = context;
    }

    /// A pipeline that reads a table.
    public static Pipeline over(Table rows, LongFunction<OptionalLong> origin, Context context) {
        return new Pipeline(
                        new TableSource(rows).open(rows.schema(), List.of(), context.memory()),
                        rows.schema().size(),
                        new Meter(),
                        origin,
                        context)
                .reading(rows);
    }

    public static Pipeline over(Table rows, Context context) {
        return over(rows, _ -> OptionalLong.empty(), context);
    }

    /// Says that the scan reads this table.
    public Pipeline reading(Table rows) {
        unchanged = IntStream.range(0, columns).boxed().collect(Collectors.toMap(index -> index, rows.columns()::get));
        return this;
    }

    public Pipeline filter(Filter filter, Meter meter) {
        links.add(new Link(Operator.mapping(() -> filter.newWorker(context.memory())), meter, false));
        keepsRows = false;
        return this;
    }

    public Pipeline project(Schema input, List<Term> terms, Meter meter) {
        int[] origins = terms.stream()
                .mapToInt(term -> term instanceof Term.Column column ? input.indexOf(column.name()) : -1)
                .toArray();
        return rowForRow(Projector.of(new Evaluator(input, terms), origins, context.memory()), origins, meter);
    }

    /// Adds an operator that may drop or repeat rows.
    public Pipeline through(Operator operator, Meter meter) {
        links.add(new Link(operator, meter, true));
        keepsRows = false;
        return this;
    }

    /// Adds an operator that gives one row for each. Its column `i` is its input's `origins[i]`, or new if that is -1.
    public Pipeline rowForRow(Operator operator, int[] origins, Meter meter) {
        links.add(new Link(operator, meter, true));
        Map<Integer, Column> kept = new HashMap<>();
        for (int i = 0; i < origins.length; i++) {
            if (unchanged.get(origins[i]) instanceof Column column) {
                kept.put(i, column);
            }
        }
        unchanged = kept;
        return this;
    }

    /// Offers the table that the pipeline does nothing but read, if it has one, to work that can do without batches.
    /// Where that gives a result, the pipeline counts as run.
    public <T> Optional<T> bypass(Schema schema, Function<Table, Optional<T>> work) {
        if (!links.isEmpty() || unchanged.isEmpty() || unchanged.size() != schema.size()) {
            return Optional.empty();
        }
        List<Column> stored =
                IntStream.range(0, columns).mapToObj(unchanged::get).toList();
        Table table = new Table(schema, stored, stored.getFirst().length());
        Optional<T> result = work.apply(table);
        if (result.isPresent()) {
            reading.addRows(table.rows());
            scan.close();
            held.forEach(MemoryBudget::close);
        }
        return result;
    }

    /// Closes a budget once the pipeline has run.
    public Pipeline holding(MemoryBudget memory) {
        held.add(memory);
        return this;
    }

    /// At least the first `wanted` rows, in order. Columns that pass unchanged share their buffers.
    public Table collect(Schema schema, long wanted, Meter meter) {
        Map<Integer, Column> shared = keepsRows ? unchanged : Map.of();
        int[] copied = IntStream.range(0, schema.size())
                .filter(index -> !shared.containsKey(index))
                .toArray();
        boolean inBands =
                links.isEmpty() && wanted == Long.MAX_VALUE && schema.size() == columns && scan.bandWidth() <= columns;
        Table copy = inBands
                ? readInBands(schema)
                : run(new Collect(schema, copied, wanted, keepsRows, context.memory()), meter);
        return new Table(
                schema,
                IntStream.range(0, schema.size())
                        .mapToObj(index -> shared.get(index) instanceof Column column
                                ? column.slice(0, copy.rows())
                                : copy.column(schema.names().get(index)).withOneCodebook(context))
                        .toList(),
                copy.rows());
    }

    private Table readInBands(Schema schema) {
        Table rows = reading.time(new BandedRead(scan, schema, context)::run);
        reading.addRows(rows.rows());
        held.forEach(MemoryBudget::close);
        return rows;
    }

    /// Pushes every row into a sink.
    public Table run(Sink sink, Meter sinking) {
        drive(sink::newWorker, sinking);
        return sinking.time(sink::finish);
    }

    /// Pushes every row into workers that keep what they make of them.
    public void drive(Function<Job, Sink.Worker> newWorker, Meter sinking) {
        drive(newWorker, sinking, () -> {});
    }

    /// Hands over every row in order, in pieces of about `pieceBytes`. The workers rest while `taker` runs.
    public void stream(Schema schema, long pieceBytes, Meter meter, Consumer<Table> taker) {
        Pour sink = new Pour(schema, pieceBytes, context.memory());
        drive(sink::newWorker, meter, () -> taker.accept(sink.finish()));
    }

    /// @param atRest runs on this thread whenever the workers have paused the job, and at its end
    private void drive(Function<Job, Sink.Worker> newWorker, Meter sinking, Runnable atRest) {
        try (scan) {
            boolean shares = scan.morsels().contains(Scan.Morsel.UNKNOWN)
                    || scan.morsels().stream().mapToLong(Scan.Morsel::rows).sum() >= FEWEST_ROWS_TO_SHARE
                    || TableSource.isCutForTests();
            Job job = new Job(
                    shares ? context : context.onOneThread(), scan.morsels().size());
            int threads = job.threads();
            Queue<Driver> idle = new ConcurrentLinkedQueue<>();
            Queue<Driver> busy = new ConcurrentLinkedQueue<>();
            do {
                job.run(() -> {
                    Driver driver = idle.poll() instanceof Driver rested
                            ? rested
                            : new Driver(job, newWorker.apply(job), sinking, new Stopwatch(sinking.isKept(), threads));
                    busy.add(driver);
                    return driver;
                });
                idle.addAll(busy);
                busy.clear();
                atRest.run();
            } while (job.resume());
        } catch (RowFailure failure) {
            OptionalLong row = failure.position() < 0 ? OptionalLong.empty() : origin.apply(failure.position());
            throw new ComputeException(
                    failure.getMessage() + (row.isPresent() ? ", at " + scan.describeRow(row.getAsLong()) : ""));
        }
        held.forEach(MemoryBudget::close);
    }

    /// One thread's loop over the batches of its morsels.
    private final class Driver implements IntConsumer, Batch.Loader {
        private final Job job;
        private final Meter sinking;
        private final Stopwatch watch;
        private final Cursor cursor = new Cursor(scan, columns);
        private final Batch read = new Batch(columns + 1, this, cursor::sourceRow);
        private final Deque<Sink.Worker> workers = new ArrayDeque<>();
        private final Predicate<Batch> first;

        Driver(Job job, Sink.Worker sink, Meter sinking, Stopwatch watch) {
            this.job = job;
            this.sinking = sinking;
            this.watch = watch;
            Predicate<Batch> next = entrance(sink, sinking);
            for (Link link : links.reversed()) {
                next = entrance(
                        link.operator.newWorker(link.counts ? watch.counting(link.meter, next) : next), link.meter);
            }
            this.first = watch.counting(reading, next);
        }

        private Predicate<Batch> entrance(Sink.Worker worker, Meter meter) {
            workers.push(worker);
            return batch -> {
                Meter giver = watch.switchTo(meter);
                boolean wantsMore = batch.size() == 0 || Calls.accept(worker, batch);
                var _ = watch.switchTo(giver);
                return wantsMore;
            };
        }

        @Override
        public void accept(int morsel) {
            var _ = watch.switchTo(reading);
            Scan.Morsel found = cursor.seek(morsel);
            if (found == null) {
                job.skipFrom(morsel);
                var _ = watch.switchTo(null);
                return;
            }
            for (Sink.Worker worker : workers) {
                worker.startMorsel(morsel);
                worker.expect(found.rows());
            }
            while (cursor.next(read) && first.test(read)) {
                context.checkCancelled();
            }
            var _ = watch.switchTo(sinking);
            workers.forEach(worker -> worker.endMorsel(morsel));
            var _ = watch.switchTo(null);
        }

        /// Columns are loaded when an operator first asks for them, but that time is the scan's.
        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            Meter asker = watch.switchTo(reading);
            Vec vec = Calls.load(cursor, column, rows, count);
            var _ = watch.switchTo(asker);
            return vec;
        }

        @Override
        public @Nullable StoredWords inPlace(int column) {
            return cursor.inPlace(column);
        }

        @Override
        public int magnitude(int column) {
            return cursor.magnitude(column);
        }
    }
}
