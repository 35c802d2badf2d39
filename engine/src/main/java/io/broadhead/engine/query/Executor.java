package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.Aggregator;
import io.broadhead.engine.aggregate.Partials;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.pipeline.Collect;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.engine.sort.TopK;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/// Runs nodes. Rows stream through fused stages, and become a table only where an operator needs them all.
final class Executor {
    private final Context context;
    private final boolean timed;
    private final Set<Node> declined = Collections.newSetFromMap(new IdentityHashMap<>());
    private String scanSummary = "";

    Executor(Context context, boolean timed) {
        this.context = context;
        this.timed = timed;
    }

    /// The device that did a node's work.
    Target target(Node node) {
        return node instanceof Node.Fused fused && !declined.contains(node)
                ? fused.placement().target()
                : Target.CPU;
    }

    /// What the scan said of its reading.
    String scanSummary() {
        return scanSummary;
    }

    /// All of a node's rows.
    Table table(Node node) {
        if (streams(node)) {
            return collect(node, Long.MAX_VALUE);
        }
        Table result = switch (node) {
            case Node.Read(Step.Scan scan, var _) -> inMemory(scan);
            case Node.Fused fused -> fused(fused);
            case Node.Sort sort -> sort(sort);
            case Node.Limit(Node input, Step.Limit limit, var _) ->
                (streams(input) ? collect(input, limit.end()) : table(input)).slice(limit.offset(), limit.count());
            case Node.Attach(Node input, Step.Attach attach, var _) -> attach(table(input), attach);
        };
        node.meter().setRows(result.rows());
        return result;
    }

    /// Whether a node's rows must be copied out of a pipeline. Otherwise they share buffers with a table.
    private static boolean streams(Node node) {
        return switch (node) {
            case Node.Read read -> !(read.step().source() instanceof TableSource);
            case Node.Fused fused -> isOperator(fused) && (!fused.keepsRows() || streams(fused.input()));
            case Node.Sort _, Node.Limit _, Node.Attach _ -> false;
        };
    }

    private static boolean isOperator(Node.Fused node) {
        return node.stage() instanceof Stage.Projection && node.placement().gpu() == null;
    }

    private Table collect(Node node, long wanted) {
        return collect(pipeline(node), node.schema(), wanted, node.meter());
    }

    private Table collect(Pipeline pipeline, Schema schema, long wanted, Meter meter) {
        return pipeline.run(
                new Collect(schema, pipeline.morsels(), wanted, pipeline.keepsRows(), context.memory()),
                meter,
                context,
                timed);
    }

    private Pipeline pipeline(Node node) {
        if (node instanceof Node.Read(Step.Scan step, Meter meter)) {
            Schema columns = sourceColumns(step);
            Scan scan = ((Source) step.source()).open(columns, step.hints(), context.memory());
            scanSummary = scan.summary();
            return new Pipeline(scan, columns.size(), meter, OptionalLong::of);
        }
        if (node instanceof Node.Fused fused && isOperator(fused)) {
            return project(pipeline(fused.input()), (Stage.Projection) fused.stage(), fused.meter());
        }
        return over(table(node), node);
    }

    /// A pipeline that reads the rows which a node gave.
    private Pipeline over(Table rows, Node from) {
        Scan scan = new TableSource(rows).open(rows.schema(), List.of(), context.memory());
        return new Pipeline(scan, rows.schema().size(), new Meter(), position -> {
            if (rows.schema().contains(Step.SOURCE_ROW)) {
                return OptionalLong.of(
                        (Long) requireNonNull(rows.column(Step.SOURCE_ROW).get(position)));
            }
            return from.keepsPositions() ? OptionalLong.of(position) : OptionalLong.empty();
        });
    }

    private Pipeline filter(Pipeline input, Stage stage, Meter meter) {
        return stage.conditions().isEmpty()
                ? input
                : input.filter(new Filter(stage.input(), stage.conditions(), context.simd()), meter);
    }

    private Pipeline project(Pipeline input, Stage.Projection stage, Meter meter) {
        return filter(input, stage, meter)
                .project(
                        new Evaluator(
                                stage.input(),
                                stage.outputs().stream().map(Output::term).toList()),
                        meter);
    }

    private static Schema sourceColumns(Step.Scan scan) {
        return Schemas.filter(scan.schema(), name -> !name.equals(Step.SOURCE_ROW));
    }

    private Table inMemory(Step.Scan scan) {
        Table rows =
                ((TableSource) scan.source()).table().select(sourceColumns(scan).names());
        if (!scan.schema().contains(Step.SOURCE_ROW)) {
            return rows;
        }
        return rows.plus(Step.SOURCE_ROW, Column.rowNumbers(rows.rows()));
    }

    private Table fused(Node.Fused node) {
        if (node.placement().gpu() instanceof Backend gpu) {
            return onGpu(node, gpu);
        }
        return node.stage() instanceof Stage.Projection projection
                ? extend(node, projection)
                : onCpu(node, pipeline(node.input()));
    }

    private Table onCpu(Node.Fused node, Pipeline input) {
        return switch (node.stage()) {
            case Stage.Projection stage ->
                collect(project(input, stage, node.meter()), stage.output(), Long.MAX_VALUE, node.meter());
            case Stage.Grouping stage ->
                filter(input, stage, node.meter())
                        .run(new Aggregator(stage.input(), stage.plan(), context), node.meter(), context, timed);
        };
    }

    private Table onGpu(Node.Fused node, Backend gpu) {
        var _ = gpu.open();
        Table input = table(node.input());
        Optional<Table> result = node.meter()
                .time(() -> gpu.run(node.stage(), input, context.memory())
                        .map(output -> node.stage() instanceof Stage.Grouping grouping
                                ? Partials.finish(grouping.plan(), output, context)
                                : output));
        if (result.isEmpty()) {
            declined.add(node);
        }
        return result.orElseGet(() -> onCpu(node, over(input, node.input())));
    }

    /// Computes a projection's new columns, and shares the others with its input.
    private Table extend(Node.Fused node, Stage.Projection stage) {
        Table input = table(node.input());
        List<Output> fresh = stage.outputs().stream()
                .filter(output -> !(output.term() instanceof Term.Column))
                .toList();
        Table computed = fresh.isEmpty()
                ? input
                : collect(
                        project(
                                over(input, node.input()),
                                new Stage.Projection(stage.input(), List.of(), fresh),
                                node.meter()),
                        Output.schema(fresh),
                        Long.MAX_VALUE,
                        node.meter());
        List<Column> columns = stage.outputs().stream()
                .map(output -> output.term() instanceof Term.Column column
                        ? input.column(column.name())
                        : computed.column(output.name()))
                .toList();
        return new Table(stage.output(), columns, input.rows());
    }

    private Table sort(Node.Sort node) {
        long wanted = node.step().top().orElse(Long.MAX_VALUE);
        if (wanted > 0 && wanted <= TopK.MOST_ROWS) {
            return pipeline(node.input())
                    .run(new TopK(node.schema(), node.step().keys(), wanted, context), node.meter(), context, timed);
        }
        Table input = table(node.input());
        return node.meter().time(() -> Sorter.sort(input, node.step().keys(), wanted, node.schema(), context));
    }

    private static Table attach(Table rows, Step.Attach step) {
        ColumnLiteral series = step.column();
        if (series.length() == rows.rows()) {
            return rows.plus(step.name(), Column.of(series));
        }
        if (series.length() != 1) {
            throw new InvalidQueryException("the series " + Quoting.quote(series.name()) + " has " + series.length()
                    + " rows, and the frame that it meets has " + rows.rows());
        }
        Object value = series.get(0);
        return rows.plus(step.name(), Column.ofBoxed(series.dtype(), rows.rows(), _ -> value));
    }
}
