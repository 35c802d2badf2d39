package io.broadhead.property.relational;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.DuckDb;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;
import org.jspecify.annotations.Nullable;

/// A plan over several tables, and the conditions under which it runs. It knows its own answer, from
/// DuckDB.
public final class Scenario implements Shrinkable<Scenario> {
    private final Relation root;
    private final Conditions conditions;
    private final List<Relation> nodes;
    private @Nullable List<String> answer;

    Scenario(Relation root, Conditions conditions) {
        this.root = root;
        this.conditions = conditions;
        this.nodes = root.all();
    }

    public Conditions conditions() {
        return conditions;
    }

    public Schema schema() {
        return root.schema();
    }

    /// Whether Broadhead promises the order of the result.
    public boolean isOrdered() {
        return root.isOrdered();
    }

    /// What its operators are.
    public List<String> labels() {
        return nodes.stream().map(node -> node.operator().label()).toList();
    }

    public LazyFrame frame(Function<Rows, LazyFrame> tables) {
        return root.frame(source -> tables.apply(source.rows()));
    }

    /// DuckDB's rows, as [Cells] writes them. A value on which Broadhead would raise counts as null.
    public List<String> answer() {
        if (answer == null) {
            answer =
                    ask("SELECT %s FROM %s ORDER BY _p".formatted(String.join(", ", schema().names()), name(root)))
                            .stream()
                            .map(Cells::text)
                            .toList();
        }
        return answer;
    }

    /// Whether some operator, run as it is written, meets a row on which it may raise.
    public boolean mayFail() {
        List<String> queries = nodes.stream()
                .flatMap(node -> node.operator().failing(inputs(node)))
                .toList();
        return !queries.isEmpty()
                && !ask(String.join(" UNION ALL ", queries) + " LIMIT 1").isEmpty();
    }

    private List<List<@Nullable Object>> ask(String query) {
        Map<String, DataFrame> tables = new HashMap<>();
        StringJoiner steps = new StringJoiner(",\n", "WITH ", "\n" + query);
        for (Relation node : nodes) {
            steps.add(name(node) + " AS MATERIALIZED (" + node.operator().sql(inputs(node)) + ")");
            if (node.operator() instanceof Source(String name, Rows rows)) {
                tables.put(name, Cells.frame(rows));
            }
        }
        return DuckDb.rows(steps.toString(), tables);
    }

    private List<Operator.Input> inputs(Relation node) {
        return node.inputs().stream()
                .map(input -> new Operator.Input(name(input), input.schema()))
                .toList();
    }

    private String name(Relation node) {
        return "r" + nodes.indexOf(node);
    }

    @Override
    public Scenario value() {
        return this;
    }

    @Override
    public Stream<Shrinkable<Scenario>> shrink() {
        return Stream.concat(
                conditions.simpler().map(other -> new Scenario(root, other)),
                root.simpler().map(other -> new Scenario(other, conditions)));
    }

    @Override
    public ShrinkingDistance distance() {
        long size = nodes.stream()
                .mapToLong(node -> node.operator() instanceof Source(var _, Rows rows)
                        ? rows.count() + rows.schema().size()
                        : node.operator().toString().length())
                .sum();
        return ShrinkingDistance.of(size + conditions.size());
    }

    @Override
    public String toString() {
        return nodes.stream()
                .map(node -> name(node) + " = " + node.operator()
                        + (node.inputs().isEmpty()
                                ? ""
                                : " of "
                                        + node.inputs().stream().map(this::name).toList()))
                .collect(Collectors.joining("\n", "\n", "\n" + conditions));
    }
}
