package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.Aggregator;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.filter.JoinFilter;
import io.broadhead.engine.join.AsOfJoin;
import io.broadhead.engine.join.Joiner;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Computed;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.reshape.MaskedRows;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.engine.sort.TopK;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.StepPrinter;
import io.broadhead.lazy.step.TableStep;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs nodes. Rows stream through fused stages and joins, and become a table only where an operator needs
/// them all.
///
/// A node is asked for its rows together with [JoinFilter]s, and may leave out any row that fails one.
final class Executor {
    private final Context context;
    private final boolean filtersByJoins;
    private final @Nullable Source standIn;
    private final Offload offload;
    private final IdentityHashMap<Node, Supplier<String>> notes = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Table> shared = new IdentityHashMap<>();

    /// @param standIn a table that is read in the place of the plan's one source, which is in memory
    Executor(Context context, boolean filtersByJoins, @Nullable Table standIn) {
        this.standIn = standIn == null ? null : new TableSource(standIn);
        this.context = context;
        this.offload = new Offload(context);
        this.filtersByJoins = filtersByJoins;
    }

    /// The device that did a node's work.
    Target target(Node node) {
        return offload.gpu(node) instanceof Backend gpu ? gpu.target() : Target.CPU;
    }

    /// What a scan said of its reading, or a GPU of its work.
    String note(Node node) {
        return notes.getOrDefault(node, node.meter()::note).get();
    }

    /// All rows of a plan. Those that a GPU gives may stay there.
    Table result(Node root) {
        offload.expect(root);
        return table(root, List.of());
    }

    /// All of a node's rows.
    Table table(Node node, List<JoinFilter> filters) {
        if (statedCounts(node).orElse(null) instanceof Table counts) {
            node.meter().setRows(counts.rows());
            return counts;
        }
        if (offload.gives(node)) {
            return offload.table(node, input -> table(input, List.of())).orElseGet(() -> table(node, filters));
        }
        if (streams(node) || (!filters.isEmpty() && isSelection(node))) {
            return (filters.isEmpty() ? masked(node) : Optional.<Table>empty())
                    .orElseGet(() -> pipeline(node, filters).collect(node.schema(), Long.MAX_VALUE, node.meter()));
        }
        Table result = switch (node) {
            case Node.Read(Step.Scan scan, var _) -> inMemory(scan);
            case Node.Fused fused -> fused(fused, FilterRoutes.below(fused, filters));
            case Node.Single single -> single(single, filters);
        };
        node.meter().setRows(result.rows());
        return result;
    }

    /// Hands over all of a node's rows in order, in pieces of about `pieceBytes` if they stream.
    void stream(Node node, long pieceBytes, Consumer<Table> taker) {
        if (node instanceof Node.Single single && single.step() instanceof Step.Concat) {
            node.inputs().forEach(input -> stream(input, pieceBytes, taker));
        } else if (streams(node)) {
            pipeline(node, List.of()).stream(node.schema(), pieceBytes, node.meter(), taker);
        } else {
            taker.accept(table(node, List.of()));
        }
    }

    /// The rows of a stage that only filters columns in memory, where bitmaps alone decide which.
    private Optional<Table> masked(Node node) {
        if (!(node instanceof Node.Fused fused
                && fused.input() instanceof Node.Read read
                && !streams(read)
                && !read.schema().contains(Step.SOURCE_ROW)
                && node.schema().size() > 0
                && outputTerms(fused).stream().allMatch(Term.Column.class::isInstance))) {
            return Optional.empty();
        }
        Table input = table(read, List.of());
        Table kept = new Table(
                node.schema(),
                Computed.table(input, outputTerms(fused), context).columns(),
                input.rows());
        Optional<Table> result =
                node.meter().time(() -> MaskedRows.of(kept, input, fused.stage().conditions(), context));
        result.ifPresentOrElse(
                rows -> node.meter().setRows(rows.rows()), () -> read.meter().setRows(0));
        return result;
    }

    /// Whether a node's rows must be copied out of a pipeline. Otherwise they share buffers with a table.
    private boolean streams(Node node) {
        return !offload.gives(node)
                && switch (node) {
                    case Node.Read read -> !(read.step().source() instanceof TableSource);
                    case Node.Fused fused -> isOperator(fused) && (!fused.keepsRows() || streams(fused.input()));
                    case Node.Single single -> single.step() instanceof JoinStep || single.step() instanceof AsOfStep;
                };
    }

    private static boolean isSelection(Node node) {
        return node instanceof Node.Read || (node instanceof Node.Fused fused && isOperator(fused));
    }

    private static boolean isOperator(Node.Fused node) {
        return node.stage() instanceof Stage.Projection;
    }

    private Pipeline pipeline(Node node, List<JoinFilter> filters) {
        if (offload.gives(node)) {
            return whole(node, filters);
        }
        return switch (node) {
            case Node.Fused fused
            when isOperator(fused) -> project(filtered(fused, FilterRoutes.below(fused, filters)), fused);
            case Node.Single single when single.step() instanceof JoinStep join -> join(single, join, filters);
            case Node.Single single when single.step() instanceof AsOfStep join -> asOf(single, join, filters);
            case Node.Read read -> filter(scan(read, filters), node.schema(), List.of(), filters, node.meter());
            default -> whole(node, filters);
        };
    }

    private Pipeline whole(Node node, List<JoinFilter> filters) {
        return filter(over(table(node, filters), node), node.schema(), List.of(), filters, node.meter());
    }

    private Pipeline scan(Node.Read node, List<JoinFilter> filters) {
        Schema columns = node.step().sourceColumns();
        List<Term> hints = new ArrayList<>(node.step().hints());
        if (node.step().source().acceptsHints()) {
            filters.forEach(filter -> hints.addAll(filter.hints(columns)));
        }
        Scan scan = source(node.step()).open(columns, hints, context.memory());
        notes.put(node, scan::summary);
        Pipeline pipeline = new Pipeline(scan, columns.size(), node.meter(), OptionalLong::of, context);
        return source(node.step()) instanceof TableSource(Table table)
                ? pipeline.reading(table.select(columns.names()))
                : pipeline;
    }

    /// A pipeline that reads the rows which a node gave.
    private Pipeline over(Table rows, Node from) {
        return Pipeline.over(rows, origins(rows, from), context);
    }

    private static LongFunction<OptionalLong> origins(Table rows, Node from) {
        return position -> {
            if (rows.schema().contains(Step.SOURCE_ROW)) {
                return rows.column(Step.SOURCE_ROW).get(position) instanceof Long row
                        ? OptionalLong.of(row)
                        : OptionalLong.empty();
            }
            return from.keepsPositions() ? OptionalLong.of(position) : OptionalLong.empty();
        };
    }

    /// The rows of a stage's input that pass its conditions. Over a scan, they and the filters are tested as
    /// one.
    private Pipeline filtered(Node.Fused node, List<JoinFilter> filters) {
        Stage stage = node.stage();
        return node.input() instanceof Node.Read read && !offload.gives(read)
                ? filter(scan(read, filters), stage.input(), stage.conditions(), filters, node.meter())
                : filter(pipeline(node.input(), filters), stage.input(), stage.conditions(), List.of(), node.meter());
    }

    private Pipeline filter(
            Pipeline input, Schema schema, List<Term> conditions, List<JoinFilter> filters, Meter meter) {
        return conditions.isEmpty() && filters.isEmpty()
                ? input
                : input.filter(new Filter(schema, conditions, filters, context.simd()), meter);
    }

    private static Pipeline project(Pipeline input, Node.Fused node) {
        return input.project(node.stage().input(), outputTerms(node), node.meter());
    }

    private static List<Term> outputTerms(Node.Fused node) {
        return ((Stage.Projection) node.stage())
                .outputs().stream().map(Output::term).toList();
    }

    private Source source(Step.Scan scan) {
        return standIn != null ? standIn : (Source) scan.source();
    }

    private Table inMemory(Step.Scan scan) {
        Table rows =
                ((TableSource) source(scan)).table().select(scan.sourceColumns().names());
        return scan.schema().contains(Step.SOURCE_ROW)
                ? rows.plus(Step.SOURCE_ROW, Column.rowNumbers(rows.rows()))
                : rows;
    }

    /// The result of a stage that a file's metadata answers.
    private Optional<Table> statedCounts(Node node) {
        if (!(node instanceof Node.Fused fused
                && fused.input() instanceof Node.Read read
                && !read.schema().contains(Step.SOURCE_ROW))) {
            return Optional.empty();
        }
        Optional<Table> counts = StatedCounts.of(fused.stage(), source(read.step()));
        if (counts.isPresent()) {
            notes.put(read, () -> "counted from metadata alone");
            offload.decline(node);
        }
        return counts;
    }

    private Table fused(Node.Fused node, List<JoinFilter> filters) {
        if (node.stage() instanceof Stage.Grouping stage) {
            return Aggregator.run(filtered(node, filters), stage.input(), stage.plan(), node.meter(), context);
        }
        Table input = table(node.input(), List.of());
        return new Table(
                node.schema(),
                Computed.columns(input, outputTerms(node), origins(input, node.input()), node.meter(), context),
                input.rows());
    }

    private Table single(Node.Single node, List<JoinFilter> filters) {
        return switch (node.step()) {
            case Step.Sort sort -> sort(node, sort, sort.top().isEmpty() ? filters : List.of());
            case Step.Limit limit -> {
                Node input = node.input();
                Table rows = streams(input)
                        ? pipeline(input, List.of()).collect(input.schema(), limit.end(), input.meter())
                        : table(input, List.of());
                yield rows.slice(limit.offset(), limit.count());
            }
            case Step.Attach attach -> TableOperators.attach(table(node.input(), List.of()), attach);
            case TableStep whole -> {
                Table input = table(node.input(), List.of());
                yield node.meter().time(() -> TableOperators.run(whole, input, context));
            }
            case Step.Shared _ -> {
                if (!shared.containsKey(node)) {
                    shared.put(node, table(node.input(), List.of()));
                }
                yield requireNonNull(shared.get(node));
            }
            case Step.Concat _ ->
                Table.concat(
                        node.schema(),
                        node.inputs().stream()
                                .map(input -> table(input, streams(input) ? filters : List.of()))
                                .toList());
            case Step.Beside _ ->
                TableOperators.beside(
                        node.schema(),
                        node.inputs().stream()
                                .map(input -> table(input, List.of()))
                                .toList());
            default ->
                throw new IllegalArgumentException(
                        "not an operator that gives a table: " + StepPrinter.line(node.step()));
        };
    }

    private Table sort(Node.Single node, Step.Sort step, List<JoinFilter> filters) {
        long wanted = step.top().orElse(Long.MAX_VALUE);
        if (wanted > 0 && wanted <= TopK.MOST_ROWS) {
            return pipeline(node.input(), filters)
                    .run(new TopK(node.schema(), step.keys(), wanted, context), node.meter());
        }
        Table input = table(node.input(), filters);
        return node.meter().time(() -> Sorter.sort(input, step.keys(), wanted, node.schema(), context));
    }

    private Pipeline join(Node.Single node, JoinStep step, List<JoinFilter> filters) {
        List<List<JoinFilter>> routed =
                List.of(FilterRoutes.toLeft(step, filters), FilterRoutes.toRight(step, filters));
        int held = step.buildsLeft() ? 0 : 1;
        Node probe = node.inputs().get(1 - held);
        Table rows = table(node.inputs().get(held), routed.get(held));
        MemoryBudget memory = context.memory().child();
        Joiner join = node.meter().time(() -> new Joiner(step, rows, probe.mostRows(), context.with(memory)));
        List<JoinFilter> probeFilters = new ArrayList<>(routed.get(1 - held));
        probeFilters.addAll(filtersByJoins ? join.filters() : List.of());
        return join.rows(pipeline(probe, probeFilters), node.meter()).holding(memory);
    }

    private Pipeline asOf(Node.Single node, AsOfStep step, List<JoinFilter> filters) {
        Table right = table(node.inputs().getLast(), List.of());
        MemoryBudget memory = context.memory().child();
        AsOfJoin join =
                node.meter().time(() -> new AsOfJoin(step, right, node.input().mostRows(), context.with(memory)));
        List<JoinFilter> onLeft = FilterRoutes.on(step.left().schema(), filters).stream()
                .map(filter -> filter.below(step.terms()))
                .toList();
        return join.rows(pipeline(node.input(), onLeft), node.meter()).holding(memory);
    }
}
