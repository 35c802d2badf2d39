package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.query.Engine;
import io.broadhead.engine.query.Feed;
import io.broadhead.engine.query.Outcome;
import io.broadhead.engine.query.Restarts;
import io.broadhead.engine.query.Settings;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Locations;
import io.broadhead.io.csv.CsvSource;
import io.broadhead.io.json.JsonSource;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.PlanReader;
import io.broadhead.lazy.plan.PlanWriter;
import io.broadhead.lazy.plan.SourceNames;
import io.broadhead.lazy.plan.TypeChecker;
import io.broadhead.lazy.scan.ScanSource;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.StepPrinter;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A query that has not run yet. Each verb checks its names and types at once, and [#collect] optimizes and runs the
/// whole.
///
/// ```java
/// DataFrame late = LazyFrame.scan("flights.parquet")
///         .filter(col("delay").gt(15))
///         .groupBy("origin")
///         .agg(col("delay").sum().alias("total"), len())
///         .collect();
/// ```
///
/// Two are equal when they apply the same steps to the same source.
public final class LazyFrame extends FrameOps<LazyFrame> {

    private final Plan plan;
    private final Step checked;
    private final Guesses guesses;

    private LazyFrame(Plan plan, Step checked, Guesses guesses) {
        this.plan = plan;
        this.checked = checked;
        this.guesses = guesses;
    }

    static LazyFrame of(Source source) {
        Step scan = Step.Scan.of(source);
        return of("source", scan, source.isProvisional() ? Guesses.of(scan, () -> Step.Scan.of(source)) : Guesses.NONE);
    }

    private static LazyFrame of(String name, Step source, Guesses guesses) {
        return new LazyFrame(new Plan.Scan(name, source, null), source, guesses);
    }

    /// Reads the schema of a file, a folder or a glob now, and the rows when the query runs. Names or first bytes show
    /// the format. Every other `scan` method takes a folder or a glob too, and a string may be a URI.
    ///
    /// @throws FileException if it is missing, damaged or in a format that is not read
    public static LazyFrame scan(Path file) {
        return of(DataFiles.scan(file));
    }

    public static LazyFrame scan(String file) {
        return scan(path(file));
    }

    public static LazyFrame scan(Path files, DatasetOptions options) {
        return of(DataFiles.scan(files, options.settings()));
    }

    public static LazyFrame scan(String files, DatasetOptions options) {
        return scan(path(files), options);
    }

    public static LazyFrame scanParquet(Path file) {
        return scanParquet(file, ParquetOptions.defaults());
    }

    public static LazyFrame scanParquet(Path file, ParquetOptions options) {
        return of(DataFiles.scan(file, options.format()));
    }

    public static LazyFrame scanParquet(String file, ParquetOptions options) {
        return scanParquet(path(file), options);
    }

    public static LazyFrame scanParquet(String file) {
        return scanParquet(path(file));
    }

    /// Reads Arrow IPC in either layout, whatever the file is called.
    public static LazyFrame scanIpc(Path file, IpcOptions options) {
        return of(DataFiles.scan(file, options.format()));
    }

    public static LazyFrame scanIpc(String file, IpcOptions options) {
        return scanIpc(path(file), options);
    }

    public static LazyFrame scanIpc(Path file) {
        return scanIpc(file, IpcOptions.defaults());
    }

    public static LazyFrame scanIpc(String file) {
        return scanIpc(path(file));
    }

    /// Reads CSV, whatever the file is called. The schema comes from a sample, and widens if a later value needs that.
    public static LazyFrame scanCsv(Path file, CsvOptions options) {
        return of(DataFiles.scan(file, options.format()));
    }

    public static LazyFrame scanCsv(String file, CsvOptions options) {
        return scanCsv(path(file), options);
    }

    public static LazyFrame scanCsv(Path file) {
        return scanCsv(file, CsvOptions.defaults());
    }

    public static LazyFrame scanCsv(String file) {
        return scanCsv(path(file));
    }

    /// Reads CSV from a copy of some bytes.
    public static LazyFrame scanCsv(byte[] bytes, CsvOptions options) {
        return of(CsvSource.of(bytes.clone(), options.settings()));
    }

    public static LazyFrame scanCsv(byte[] bytes) {
        return scanCsv(bytes, CsvOptions.defaults());
    }

    /// Reads a stream up to its end at once, and leaves `in` open. A long one is kept in a temporary file.
    public static LazyFrame scanCsv(InputStream in, CsvOptions options) {
        return of(CsvSource.of(in, options.settings()));
    }

    public static LazyFrame scanCsv(InputStream in) {
        return scanCsv(in, CsvOptions.defaults());
    }

    /// Reads NDJSON or an array of objects, whatever the file is called. The schema comes from a sample, and widens if
    /// a later row needs that.
    public static LazyFrame scanNdjson(Path file, JsonOptions options) {
        return of(DataFiles.scan(file, options.format()));
    }

    public static LazyFrame scanNdjson(Path file) {
        return scanNdjson(file, JsonOptions.defaults());
    }

    public static LazyFrame scanNdjson(String file, JsonOptions options) {
        return scanNdjson(path(file), options);
    }

    public static LazyFrame scanNdjson(String file) {
        return scanNdjson(file, JsonOptions.defaults());
    }

    /// Reads JSON from a copy of some bytes.
    public static LazyFrame scanNdjson(byte[] bytes, JsonOptions options) {
        return of(JsonSource.of(bytes.clone(), options.settings()));
    }

    public static LazyFrame scanNdjson(byte[] bytes) {
        return scanNdjson(bytes, JsonOptions.defaults());
    }

    static Path path(String file) {
        return Locations.path(file);
    }

    /// Reads plan JSON. It opens no file: each scan names one of `sources`.
    ///
    /// @throws GrammarException with the position of the mistake
    public static LazyFrame fromJson(String json, Map<String, LazyFrame> sources) {
        Map<String, Step> steps = new HashMap<>();
        Guesses guesses = Guesses.NONE;
        for (Map.Entry<String, LazyFrame> named : sources.entrySet()) {
            LazyFrame source = named.getValue();
            steps.put(named.getKey(), source.checked);
            guesses = source.guesses.isEmpty() ? guesses : guesses.and(Guesses.of(source.checked, source::step));
        }
        Plan plan = PlanReader.read(json, steps);
        return new LazyFrame(plan, guesses.check(plan), guesses);
    }

    /// The plan as it was written. `fromJson(toJson(), sources())` equals this frame.
    ///
    /// @throws InvalidQueryException if an expression has [no text][Expr#toSExpr]
    public String toJson() {
        return PlanWriter.write(plan);
    }

    /// The sources that [#toJson] names.
    public Map<String, LazyFrame> sources() {
        Map<String, LazyFrame> sources = new LinkedHashMap<>();
        SourceNames.of(plan).forEach((name, source) -> sources.put(name, of(name, source, guesses)));
        return Collections.unmodifiableMap(sources);
    }

    /// Sets the name by which plan JSON refers to the source. Until then it is `source`.
    /// Where the sources of combined frames have one name, the later ones are `source#2` and so on.
    public LazyFrame named(String name) {
        Plan renamed = SourceNames.named(plan, requireNonNull(name, "name"));
        return new LazyFrame(renamed, checked, guesses.copied(plan, renamed));
    }

    /// The typed plan, for the schemas that the sources have now.
    Step step() {
        return guesses.revise(plan, checked);
    }

    @Override
    LazyFrame then(UnaryOperator<Plan> node) {
        return of(node.apply(plan), List.of(this));
    }

    @Override
    LazyFrame thenBySchema(BiFunction<Plan, Schema, Plan> node) {
        LazyFrame next = super.thenBySchema(node);
        return guesses.isEmpty() || Plan.same(next.plan, plan)
                ? next
                : new LazyFrame(next.plan, next.checked, guesses.remaking(next.plan, node));
    }

    @Override
    LazyFrame then(FrameOps<?> other, BinaryOperator<Plan> node) {
        LazyFrame second = other.lazy();
        return of(node.apply(plan, second.plan), List.of(this, second));
    }

    /// Checks only the nodes that lie above those of the frames that the plan is built on.
    private static LazyFrame of(Plan plan, List<LazyFrame> parts) {
        IdentityHashMap<Plan, Step> known = new IdentityHashMap<>();
        Guesses guesses = Guesses.NONE;
        for (LazyFrame part : parts) {
            known.put(part.plan, part.step());
            guesses = guesses.and(part.guesses);
        }
        return new LazyFrame(plan, check(plan, known), guesses);
    }

    private static Step check(Plan node, IdentityHashMap<Plan, Step> known) {
        Step step = known.get(node);
        return step != null
                ? step
                : TypeChecker.check(
                        node,
                        node.inputs().stream().map(input -> check(input, known)).toList());
    }

    /// The rows of each frame in turn. There must be at least one, and all of one schema.
    public static LazyFrame concat(LazyFrame first, LazyFrame second, LazyFrame... rest) {
        return concat(FrameOps.listed(first, second, rest));
    }

    public static LazyFrame concat(List<LazyFrame> frames) {
        return concat(frames, Plan.Concat.How.VERTICAL);
    }

    /// The rows of each frame in turn, with columns matched by name and nulls where a frame lacks one.
    public static LazyFrame concatDiagonal(LazyFrame first, LazyFrame second, LazyFrame... rest) {
        return concatDiagonal(FrameOps.listed(first, second, rest));
    }

    public static LazyFrame concatDiagonal(List<LazyFrame> frames) {
        return concat(frames, Plan.Concat.How.DIAGONAL);
    }

    /// The columns of each frame in turn, whose names must differ. Nulls fill up the shorter frames.
    public static LazyFrame concatHorizontal(LazyFrame first, LazyFrame second, LazyFrame... rest) {
        return concatHorizontal(FrameOps.listed(first, second, rest));
    }

    public static LazyFrame concatHorizontal(List<LazyFrame> frames) {
        return concat(frames, Plan.Concat.How.HORIZONTAL);
    }

    private static LazyFrame concat(List<LazyFrame> frames, Plan.Concat.How how) {
        return of(new Plan.Concat(frames.stream().map(frame -> frame.plan).toList(), how), frames);
    }

    @Override
    public LazyFrame lazy() {
        return this;
    }

    @Override
    public Schema schema() {
        return step().schema();
    }

    /// What the scans of text files have detected and skipped, such as a separator or title lines.
    public List<String> notes() {
        Set<ScanSource> sources = new LinkedHashSet<>();
        Deque<Step> pending = new ArrayDeque<>(List.of(checked));
        for (Step step = pending.poll(); step != null; step = pending.poll()) {
            if (step instanceof Step.Scan scan) {
                sources.add(scan.source());
            }
            pending.addAll(step.inputs());
        }
        return sources.stream().flatMap(source -> source.notes().stream()).toList();
    }

    /// Waives the promises about the order of the rows so far, which spares a group-by its sort.
    public LazyFrame unordered() {
        return then(Plan.Unordered::new);
    }

    /// Runs the query. Interrupting the calling thread cancels it.
    public DataFrame collect() {
        return collect(QueryOptions.defaults());
    }

    public DataFrame collect(QueryOptions options) {
        return new DataFrame(
                Restarts.run(this::step, options.settings(), step -> Engine.run(step, options.settings())));
    }

    /// Runs the query into a file, in the format that the name's ending says. Rows are written as they come, and an
    /// existing file is replaced only once the new one is whole.
    public void sink(Path file) {
        sink(file, QueryOptions.defaults());
    }

    public void sink(String file) {
        sink(path(file));
    }

    public void sink(Path file, QueryOptions options) {
        pour(options, feed -> DataFiles.write(feed, file, DataFiles.formatToWrite(file)));
    }

    public void sink(String file, QueryOptions options) {
        sink(path(file), options);
    }

    /// Runs the query into a file in the format of the options, or a folder of [partitions][PartitionOptions].
    public void sink(Path path, OutputOptions output) {
        sink(path, output, QueryOptions.defaults());
    }

    public void sink(String path, OutputOptions output) {
        sink(path(path), output);
    }

    public void sink(Path path, OutputOptions output, QueryOptions options) {
        pour(options, feed -> output.write(feed, path));
    }

    public void sink(String path, OutputOptions output, QueryOptions options) {
        sink(path(path), output, options);
    }

    /// A write that fails leaves nothing behind, so it can start over as any query does.
    private void pour(QueryOptions options, Consumer<Feed> writer) {
        var _ = Restarts.run(this::step, options.settings(), step -> {
            writer.accept(Feed.of(step, options.settings()));
            return step;
        });
    }

    /// Runs the query, and gives the rows and time of each operator beside the result.
    public Profile profile() {
        return profile(QueryOptions.defaults());
    }

    public Profile profile(QueryOptions options) {
        Outcome outcome =
                Restarts.run(this::step, options.settings(), step -> Engine.profile(step, options.settings()));
        return new Profile(
                new DataFrame(outcome.table()),
                outcome.reports().stream()
                        .map(report -> new Profile.Operator(
                                report.description(), Device.of(report.target()), report.rows(), report.time()))
                        .toList());
    }

    /// The optimized plan, its fused stages, and each one's device and why.
    public String explain() {
        return explain(QueryOptions.defaults());
    }

    public String explain(QueryOptions options) {
        return Engine.explain(step(), options.settings());
    }

    /// The complete source of each stage that would run on a GPU. This needs no GPU.
    public List<String> kernelSources(Device device) {
        if (device != Device.METAL && device != Device.CUDA) {
            throw new InvalidQueryException("CPU kernels are bytecode and have no source; ask for METAL or CUDA");
        }
        return Engine.kernelSources(step(), Settings.defaults().withTarget(device.target()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LazyFrame that
                && Plan.same(SourceNames.distinct(plan), SourceNames.distinct(that.plan));
    }

    @Override
    public int hashCode() {
        return SourceNames.distinct(plan).hashCode();
    }

    /// The steps as they were written. Nothing is run.
    @Override
    public String toString() {
        return "LazyFrame " + Quoting.escapeControls(schema().toString()) + "\n"
                + StepPrinter.tree(step()).stripTrailing();
    }
}
